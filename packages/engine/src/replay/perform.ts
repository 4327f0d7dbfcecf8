// Does one step of any kind.
import { fill, mapTemplates, type Step, type Target } from '@reprise/schema';
import { Failure } from '../failure.ts';
import { Progress } from '../progress.ts';
import type { Vision } from '../vision/vision.ts';
import { expect, read } from './checks.ts';
import { strongest } from './effects.ts';
import { findTarget, isRetargeted } from './find.ts';
import { key, type } from './keyboard.ts';
import { goToWindow } from './open-app.ts';
import { click, drag, hover, scroll } from './pointer.ts';
import { runScript } from './script.ts';
import type { Done, Stage } from './stage.ts';
import { readyWindow } from './windows.ts';

/** How long the target of an optional step is waited for. */
const OPTIONAL_MS = 1500;
const ABSENCES = new Set(['target_not_found', 'wrong_window']);

export const filled = <T extends Step>(stage: Stage, step: T): T =>
  mapTemplates(step, (template) => fill(template, stage.values));

async function isAbsent(progress: Progress, stage: Stage, step: Step, retargeted: boolean): Promise<boolean> {
  const brief = progress.within(OPTIONAL_MS);
  const window =
    step.action === 'window' && !step.app
      ? { class: step.class, title: step.title }
      : 'window' in step
        ? step.window
        : undefined;
  try {
    if ('target' in step && step.target)
      await findTarget(brief, stage, { target: step.target, window, retargeted, reading: true });
    else if (window) await readyWindow(brief, stage, window);
    return false;
  } catch (error) {
    if (error instanceof Failure && !brief.signal.aborted) return ABSENCES.has(error.code);
    throw error;
  }
}

export async function perform(progress: Progress, stage: Stage, vision: Vision, step: Step): Promise<Done> {
  const done = await dispatch(progress, stage, vision, step);
  if (!['wait', 'expect', 'read'].includes(step.action))
    stage.tabbed = step.action === 'key' && /^(shift\+)?(Tab|ISO_Left_Tab)$/i.test(step.keys);
  return done;
}

async function dispatch(progress: Progress, stage: Stage, vision: Vision, written: Step): Promise<Done> {
  const changed = (target?: Target) => target !== undefined && isRetargeted(stage, target);
  const retargeted = changed('target' in written ? written.target : undefined);
  const step = filled(stage, written);
  if (!['wait', 'script'].includes(step.action) && !(step.action === 'expect' && step.file))
    await stage.refuseIfLocked();
  if (step.optional && (await isAbsent(progress, stage, step, retargeted))) {
    progress.log('Its target is absent, and it is optional');
    return { proof: 'none', skipped: true };
  }

  switch (step.action) {
    case 'window':
      return goToWindow(progress, stage, step);
    case 'click':
      return click(progress, stage, step, retargeted);
    case 'hover':
      return hover(progress, stage, step, retargeted);
    case 'drag':
      return drag(progress, stage, step, { target: retargeted, to: changed('to' in written ? written.to : undefined) });
    case 'scroll':
      return scroll(progress, stage, step, retargeted);
    case 'type':
      return type(progress, stage, { ...step, text: (written as typeof step).text });
    case 'key':
      return key(progress, stage, step);
    case 'expect':
      return expect(progress, stage, vision, step, retargeted);
    case 'read':
      return read(progress, stage, vision, step, retargeted);
    case 'wait':
      if (!stage.options.dryRun) await new Progress(step.ms, progress.signal).sleep(step.ms);
      return { proof: 'none' };
    case 'script': {
      if (stage.options.dryRun) return { proof: 'none', byScript: true };
      const { fallback } = written as typeof step;
      const obstacle = await runScript(progress, stage, written as typeof step);
      if (obstacle === undefined) return { proof: 'script', byScript: true };
      if (!fallback?.length) throw new Failure('script_failed', `The script could not start: ${obstacle}`);
      progress.log(`The script could not start (${obstacle}), so the steps are done on the screen`);
      let done: Done = { proof: 'none' };
      for (const inner of fallback) {
        const next = await perform(
          new Progress(stage.options.stepTimeoutMs, progress.signal, progress.log),
          stage,
          vision,
          inner,
        );
        done = {
          found: next.found ?? done.found,
          proof: inner.action === 'expect' ? strongest(done.proof, next.proof) : next.proof,
        };
      }
      return done;
    }
  }
}
