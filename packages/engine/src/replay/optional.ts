// An optional step is skipped when its target is absent.

import { targetsOf } from '@reprise/schema';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { StepCall } from './actions/action.ts';
import { findTarget } from './find-target.ts';
import { readyWindow } from './ready-window.ts';

/** How long the target of an optional step is waited for. */
const OPTIONAL_MS = 1500;

const ABSENCES = new Set(['target_not_found', 'wrong_window']);

export async function isTargetAbsent(progress: Progress, { run, step, written }: StepCall): Promise<boolean> {
  const retargeted = run.isRetargeted(targetsOf(written)[0]);
  const brief = progress.within(OPTIONAL_MS);
  const window =
    step.action === 'window' && !step.app
      ? { class: step.class, title: step.title }
      : 'window' in step
        ? step.window
        : undefined;
  try {
    if ('target' in step && step.target)
      await findTarget(brief, run, { target: step.target, window, retargeted, reading: true });
    else if (window) await readyWindow(brief, run, window);
    return false;
  } catch (error) {
    if (error instanceof Failure && !brief.signal.aborted) return ABSENCES.has(error.code);
    throw error;
  }
}
