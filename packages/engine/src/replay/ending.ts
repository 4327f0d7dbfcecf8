import { walkSteps, withoutScripts } from '@reprise/schema';
import { isBrowser } from '../desktop/apps/profiles.ts';
import { dialogsOver, windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import { CannotTell } from '../observation.ts';
import type { Progress } from '../progress.ts';
import { isErrorPage } from '../text/titles.ts';
import { DIALOG_PATIENCE_MS, unexpectedDialog } from './dialogs.ts';
import type { RunContext } from './run-context.ts';

const QUIET_MS = 40;
const SETTLE_MS = 300;

/** Fails the run if the app answered its last input with an alarm. */
export async function leaveApp(progress: Progress, run: RunContext): Promise<void> {
  const watch = run.alarmWatch;
  run.alarmWatch = undefined;
  await watch?.assertCalm(progress);
}

/** After the last step: the app has taken all the input, and has not answered it with a dialog that the task does not know. */
export async function checkEnding(progress: Progress, run: RunContext): Promise<void> {
  const { windows, watch, desktop, job } = run;
  const app = run.app && windows.get(run.app.id);
  if (run.app && !app && !run.alarmWatch?.expectsExit)
    run.warn(`${windowName(run.app)} has closed, and nothing shows whether it ended well or crashed`);
  if (!app?.visible) return leaveApp(progress, run);
  const front = dialogsOver(windows.all(), app)[0] ?? app;
  if ((await windows.ping(progress, front.id)) === 'silent' && windows.get(front.id)) {
    throw new Failure('app_not_responding', `${windowName(front)} stopped responding after the last input`);
  }
  await watch.quiet(progress.within(SETTLE_MS), app.box, QUIET_MS);
  await leaveApp(progress, run);

  const recorded = walkSteps(withoutScripts(job.task.steps)).some(({ step }) => 'effect' in step && step.effect);
  const last = windows.get(app.id);
  if (recorded && last && isBrowser(last) && isErrorPage(last.title))
    throw new Failure('no_effect', `The task ended on an error page: ${windowName(last)}`);
  const expected = new Set([...run.keyed.values(), ...run.inherited]);
  const intruder = async () => {
    await windows.sync();
    const dialog = windows.get(app.id) && dialogsOver(windows.all(), app).find(({ id }) => !expected.has(id));
    if (!dialog || recorded) return dialog;
    // A task written by hand may mean to end in a dialog, though hardly in an alert.
    const tree = await desktop.accessibility
      .look(progress, dialog)
      .catch((error: unknown) => (error instanceof CannotTell ? undefined : Promise.reject(error)));
    return (await tree?.frame.role()) === 'alert' ? dialog : undefined;
  };
  await watch.until(progress.within(DIALOG_PATIENCE_MS), async () => !(await intruder()));
  const dialog = await intruder();
  if (dialog) throw await unexpectedDialog(progress, run, dialog);
}
