// What has to be known from just before an input, so that its results can be told from what was there already.

import type { WindowInfo } from '../desktop/ports/display.ts';
import type { Progress } from '../progress.ts';
import type { StepCall } from './actions/action.ts';
import { AlarmWatch } from './alarms.ts';
import { resolveWindow } from './ready-window.ts';
import { identifiedLines } from './shown-lines.ts';

export async function noteStateBefore(
  progress: Progress,
  { run, step, following }: StepCall,
  window: WindowInfo,
): Promise<void> {
  const effect = 'effect' in step ? step.effect : undefined;
  const nextOther = following.findIndex(({ action }) => action !== 'expect' && action !== 'wait');
  const checks = following.slice(0, nextOther < 0 ? undefined : nextOther).filter((it) => it.action === 'expect');
  // A task with no recorded alarms is watched from its last input in each app on.
  const endsVisit = nextOther < 0 || following[nextOther]?.action === 'window';
  if (effect?.alarms || (endsVisit && step.action !== 'type'))
    run.alarmWatch = await AlarmWatch.begin(progress, run, window, effect);

  const check = checks.find(({ appears, disappears }) => appears ?? disappears);
  const shown = check && ((check.window && resolveWindow(run, run.filled(check).window)) || window);
  run.linesBeforeInput =
    shown &&
    (await identifiedLines(
      progress,
      run,
      shown,
      checks.some((it) => it.inTable),
    ));
  run.pixelsBeforeInput =
    shown && !run.linesBeforeInput ? await run.desktop.display.screen.capture(shown.box) : undefined;
  run.inputAt = run.clock.now();
}
