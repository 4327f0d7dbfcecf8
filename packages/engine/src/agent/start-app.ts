import type { WindowInfo } from '../desktop/ports/display.ts';
import { DesktopWatcher } from '../desktop/watcher.ts';
import { isManaged } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { Arguments } from './catalogue.ts';
import type { AgentContext } from './context.ts';

const START_MS = 30_000;

/** Starts an app with its accessibility on, and gives its window the agent's keys. */
export async function startApp(
  progress: Progress,
  context: AgentContext,
  request: Arguments<'start_app'>,
): Promise<WindowInfo> {
  const { desktop, windows } = context;
  const { app, args, open } = request;
  const input = await context.input();
  await windows.sync();
  const titles = new Map(windows.all().map(({ id, title }) => [id, title]));
  const isOfApp = desktop.apps.matcherFor(app);
  const watch = new DesktopWatcher(desktop);
  try {
    const child = await desktop.apps.launch({ app, args, open });
    const family = child.pid === undefined ? undefined : desktop.apps.familyOf(child.pid);
    const window = await watch.until(progress.within(START_MS), () => {
      // An app that runs already may show the file in a window that it has.
      const shown = windows
        .all()
        .filter((it) => isManaged(it) && it.visible && titles.get(it.id) !== it.title)
        .find((it) => isOfApp(it) || (it.pid !== undefined && family?.includes(it.pid)));
      const ending = child.exitCode ? `status ${child.exitCode}` : child.signalCode;
      if (!shown && ending)
        throw new Failure('app_not_started', `${app} ended with ${ending}. ${child.errorOutput()}`.trim());
      return shown;
    });
    if (!window)
      throw new Failure(
        'app_not_started',
        `${app} was started, but showed no new window. See list_windows before you start it again`,
      );
    await input.focus(window.id);
    return window;
  } finally {
    watch.close();
  }
}
