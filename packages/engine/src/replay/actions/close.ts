import type { StepOf } from '@reprise/schema';
import type { ProcessFamily } from '../../desktop/ports/apps.ts';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import { dialogsOver, isManaged, popupsOf, windowName } from '../../desktop/windows.ts';
import { Failure } from '../../failure.ts';
import type { Progress } from '../../progress.ts';
import type { RunContext } from '../run-context.ts';
import type { Action } from './action.ts';

/** An app that has taken the request, and still shows the window after this long, has refused. */
const CLOSING_MS = 3000;

const starterOf = (run: RunContext, { pid }: WindowInfo): ProcessFamily | undefined =>
  run.started.find((app) => pid !== undefined && app.includes(pid));

/** The new windows of the apps that the run started or worked in. What the person opened meanwhile is not among them. */
function openedByRun(run: RunContext): WindowInfo[] {
  const isOwn = (it: WindowInfo) =>
    starterOf(run, it) ||
    (it.pid !== undefined && run.processesVisited.has(it.pid)) ||
    run.windowsVisited.has(it.transientFor ?? 0);
  return run.windows.all().filter((it) => isManaged(it) && !run.windowsBefore.has(it.id) && isOwn(it));
}

/** Whether the window went. One that asks a question first is not answered, because either answer could lose or save work. */
async function closes(progress: Progress, run: RunContext, window: WindowInfo): Promise<boolean> {
  const { windows } = run;
  const dialogs = dialogsOver(windows.all(), window).length;
  await windows.close(window.id);
  const hasAnswered = () => !windows.get(window.id) || dialogsOver(windows.all(), window).length > dialogs;
  await run.watch.until(progress.within(CLOSING_MS), hasAnswered);
  return !windows.get(window.id);
}

async function endApp(progress: Progress, run: RunContext, window: WindowInfo): Promise<boolean> {
  const app = starterOf(run, window);
  if (!app || window.pid === undefined) return false;
  progress.log(`${windowName(window)} would not close, so the app that this run started is ended`);
  const isGone = () => run.watch.until(progress.within(CLOSING_MS), () => !run.windows.get(window.id));
  for (const force of [false, true]) {
    app.end(window.pid, force);
    if (await isGone()) return true;
  }
  return false;
}

async function closeMenus(progress: Progress, run: RunContext): Promise<void> {
  const app = run.app && run.windows.get(run.app.id);
  const open = () => (app ? popupsOf(run.windows.all(), app).filter(({ id }) => !run.windowsBefore.has(id)) : []);
  for (let left = open().length; app && left > 0 && open().length; left--) {
    const before = open().length;
    await (await run.input()).press(progress, run.windows.active() ?? app, 'Escape');
    await run.watch.until(progress.within(CLOSING_MS), () => open().length < before);
  }
}

export const closeAction: Action<StepOf<'close'>> = {
  kind: 'navigation',
  describe: () => 'Close what this run opened',
  async perform(progress, { run }) {
    await run.windows.sync();
    if (run.options.dryRun) return { proof: 'none' };
    await closeMenus(progress, run);
    const asked = new Set<number>();
    const refusing: WindowInfo[] = [];
    const next = () => {
      const waiting = openedByRun(run).filter(({ id }) => !asked.has(id));
      return waiting.find((it) => !dialogsOver(waiting, it).length) ?? waiting[0];
    };
    for (let window = next(); window && !progress.expired; window = next()) {
      asked.add(window.id);
      progress.log(`Closing ${windowName(window)}`);
      if (!(await closes(progress, run, window)) && !(await endApp(progress, run, window))) refusing.push(window);
    }
    if (run.app && !run.windows.get(run.app.id)) run.app = undefined;
    const left = refusing.find(({ id }) => run.windows.get(id)) ?? next();
    if (left)
      throw new Failure(
        'no_effect',
        `${windowName(left)} would not close. Its app was not started by this run, so it was left`,
      );
    return { proof: 'window' };
  },
};
