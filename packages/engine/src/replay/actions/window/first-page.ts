// A browser shows its window before its first page. When that page arrives, it empties the address bar and takes the focus.
import type { WindowInfo } from '../../../desktop/ports/display.ts';
import { pageIn } from '../../../desktop/tree/content.ts';
import { observe, valueIfPresent } from '../../../observation.ts';
import type { Progress } from '../../../progress.ts';
import type { RunContext } from '../../run-context.ts';

const PATIENCE_MS = 5000;
const QUIET_MS = 300;
/** The tabs lie within this many pixels of the top. One whose page is loading shows a spinner. */
const TABS_HEIGHT = 60;

export async function awaitFirstPage(progress: Progress, run: RunContext, window: WindowInfo): Promise<void> {
  const patience = progress.within(PATIENCE_MS);
  const hasLoaded = async () => {
    const tree = await run.desktop.accessibility.look(progress, run.windows.get(window.id) ?? window);
    const page = tree && (await pageIn(tree));
    return !tree || (page !== undefined && !(await page.states()).busy);
  };
  await run.windows.ping(patience, window.id);
  await patience.sleep(QUIET_MS);
  await run.watch.until(patience, async () => valueIfPresent(await observe(hasLoaded())));
  await run.watch.quiet(patience, { ...window.box, height: TABS_HEIGHT }, QUIET_MS);
}
