import { isBrowser } from '../desktop/apps/kinds.ts';
import { isErrorPage } from '../desktop/apps/titles.ts';
import { NoAnswer } from '../desktop/dbus.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { Stage } from './stage.ts';
import { DIALOG_PATIENCE_MS, dialogsOver, nameOf, unexpected } from './windows.ts';

const QUIET_MS = 40;
const SETTLE_MS = 300;

/** After the last step: the app has taken all the input, and has not answered it with a dialog that the task does not know. */
export async function checkEnding(progress: Progress, stage: Stage): Promise<void> {
  const { windows, watch, desktop, job } = stage;
  const app = stage.app && windows.get(stage.app.id);
  if (!app?.visible) return;
  const front = dialogsOver(windows.all(), app)[0] ?? app;
  if ((await windows.ping(progress, front.id)) === 'silent' && windows.get(front.id)) {
    throw new Failure('app_not_responding', `${nameOf(front)} stopped responding after the last input`);
  }
  await watch.quiet(progress.within(SETTLE_MS), app.box, QUIET_MS);

  const recorded = job.task.steps.some((step) => 'effect' in step && step.effect);
  const last = windows.get(app.id);
  if (recorded && last && isBrowser(last.class) && isErrorPage(last.title))
    throw new Failure('no_effect', `The task ended on an error page: ${nameOf(last)}`);
  const expected = new Set([...stage.keyed.values(), ...stage.inherited]);
  const intruder = async () => {
    await windows.sync();
    const dialog = windows.get(app.id) && dialogsOver(windows.all(), app).find(({ id }) => !expected.has(id));
    if (!dialog || recorded) return dialog;
    // A task written by hand may mean to end in a dialog, though hardly in an alert.
    const tree = await desktop.accessibility
      .look(progress, dialog)
      .catch((error: unknown) => (error instanceof NoAnswer ? undefined : Promise.reject(error)));
    return (await tree?.frame.role()) === 'alert' ? dialog : undefined;
  };
  await watch.until(progress.within(DIALOG_PATIENCE_MS), async () => !(await intruder()));
  const dialog = await intruder();
  if (dialog) throw await unexpected(progress, stage, dialog);
}
