import type { StepOf } from '@reprise/schema';
import { dialogsOver, popupsOf, windowName } from '../../../desktop/windows.ts';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { appNameOf } from '../../../target/window.ts';
import { fillUrl } from '../../../text/embed.ts';
import { quote } from '../../../text/quote.ts';
import { bringForward } from '../../ready-window.ts';
import type { Action, ActionResult, StepCall } from '../action.ts';
import { chooseWindow } from './choose.ts';

const PING_MS = 5000;
const LEAST_SIZE = 60;

async function goToWindow(progress: Progress, call: StepCall<StepOf<'window'>>): Promise<ActionResult> {
  const { run, written } = call;
  const { windows, options } = run;
  const step = written.url && run.escapesAddresses ? { ...call.step, url: fillUrl(written.url, run.scope) } : call.step;
  if (step.desktop) {
    run.app = undefined;
    if (options.dryRun) return { proof: 'none' };
    const bare = () => !windows.all().some((it) => it.visible && (it.kind === 'normal' || it.kind === 'dialog'));
    await windows.showDesktop();
    if (!(await run.watch.until(progress, bare)))
      throw new Failure('no_effect', 'The window manager did not show the desktop');
    return { proof: 'window' };
  }

  const bound = step.key === undefined ? undefined : run.keyed.get(step.key);
  const window = (bound !== undefined && windows.get(bound)) || (await chooseWindow(progress, run, step));
  if (step.key !== undefined) run.keyed.set(step.key, window.id);
  run.app = window;
  if (step.title !== undefined) run.foundOpen.delete(window.id);
  else if (bound === undefined && !run.windowsVisited.has(window.id))
    for (const { id } of [window, ...dialogsOver(windows.all(), window)]) run.foundOpen.add(id);
  run.windowsVisited.add(window.id);
  run.noteVisited(window);
  if (options.dryRun) {
    progress.log(`It would go to ${windowName(window)}`);
    return { proof: 'none' };
  }

  if (!(await run.watch.until(progress, () => bringForward(progress, run, window)))) {
    throw new Failure('wrong_window', `${windowName(window)} would not come to the front`);
  }
  // LibreOffice may open a window with no room for any content, the first time that it is used on a desktop.
  const isTooSmall = () => {
    const { width, height } = (windows.get(window.id) ?? window).box;
    return window.kind === 'normal' && Math.max(width, height) < LEAST_SIZE;
  };
  if (isTooSmall()) {
    progress.log(`Maximizing ${windowName(window)}, which is too small to be used`);
    await windows.maximize(window.id);
    await run.watch.until(progress.within(PING_MS), () => !isTooSmall());
  }
  if (run.inherited.has(window.id) && (await windows.ping(progress.within(PING_MS), window.id)) === 'silent') {
    progress.log(`${windowName(window)} is slow to respond`);
    if ((await windows.ping(progress, window.id)) === 'silent')
      throw new Failure('app_not_responding', `${windowName(window)} does not respond`);
  }
  if (
    bound === undefined &&
    popupsOf(windows.all(), window).some(({ id, box }) => run.inherited.has(id) && box.height > 40)
  ) {
    progress.log('Closing a menu that was left open');
    await (await run.input()).press(progress, window, 'Escape');
  }
  return { proof: 'window' };
}

export const windowAction: Action<StepOf<'window'>> = {
  kind: 'navigation',
  describe(step) {
    if (step.desktop) return 'Show the desktop';
    const shown = step.url ?? step.title;
    return `Go to ${[appNameOf(step), shown && quote(shown)].filter(Boolean).join(', ')}`;
  },
  perform: goToWindow,
};
