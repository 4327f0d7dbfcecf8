// An optional step is skipped when its target is seen to be absent. Where that cannot be told, the step is tried.

import type { Step, WindowRef } from '@reprise/schema';
import { targetsOf } from '@reprise/schema';
import type { Progress } from '../progress.ts';
import type { StepCall } from './actions/action.ts';
import { readyWindow, resolveWindow } from './ready-window.ts';
import { TargetSearch } from './target-search.ts';

/** How long the target or window of an optional step is waited for. */
const OPTIONAL_MS = 1500;

function windowOf(step: Step): WindowRef | undefined {
  if (step.action === 'window') return step.app ? undefined : { class: step.class, title: step.title };
  return 'window' in step ? step.window : undefined;
}

export async function isTargetAbsent(progress: Progress, { run, step, written }: StepCall): Promise<boolean> {
  const [[target], ref] = [targetsOf(step), windowOf(step)];
  const brief = progress.within(OPTIONAL_MS);
  if (ref && !(await run.watch.until(brief, () => resolveWindow(run, ref)))) return true;
  if (!target) return false;
  const search = new TargetSearch(run, { target, written: targetsOf(written)[0], reading: true });
  const verdict = await run.watch.until(progress, async () => {
    const askedAll = search.asksAllLocators;
    const found = await search.look(progress, await readyWindow(progress, run, ref));
    // A target that has only a picture is absent when every locator has looked and none has seen that picture.
    const unseen = found.kind === 'blind' && askedAll && target.image !== undefined && !target.name && !target.label;
    if (found.kind === 'absent' || unseen) return brief.expired && 'absent';
    return (found.kind !== 'blind' || askedAll) && 'try it';
  });
  return verdict === 'absent';
}
