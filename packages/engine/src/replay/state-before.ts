// What has to be known from just before an input, so that its results can be told from what was there already.

import { checksOf } from '@reprise/schema';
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
  const checks = following.slice(0, nextOther < 0 ? undefined : nextOther + 1).flatMap(checksOf);
  // A task with no recorded alarms is watched from its last input in each app on.
  const endsVisit = nextOther < 0 || ['window', 'close'].includes(following[nextOther]?.action ?? '');
  if (effect?.alarms || (endsVisit && step.action !== 'type'))
    run.alarmWatch = await AlarmWatch.begin(progress, run, window, effect);

  const check = checks.find(({ appears, disappears }) => appears ?? disappears);
  const named = check?.window && run.filled({ action: 'expect', window: check.window }).window;
  const shown = check && ((named && resolveWindow(run, named)) || window);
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
