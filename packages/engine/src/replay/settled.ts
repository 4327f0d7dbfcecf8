// Waits until the app has done what the last input asked of it, so that what it shows can be decided on.
import type { Box } from '@reprise/schema';
import type { Tree } from '../desktop/ports/accessibility.ts';
import { pageIn } from '../desktop/tree/content.ts';
import { linesOf, type TextLine } from '../desktop/tree/lines.ts';
import { windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { PHRASES } from '../text/phrases.ts';
import { quote } from '../text/quote.ts';
import { resolveWindow } from './ready-window.ts';
import type { RunContext } from './run-context.ts';

const QUIET_MS = 250;
/** A window with a video or a carousel is never still. It has settled once it has said the same for this long. */
const SAME_WORDS_MS = 5000;

export interface SettledWindow {
  box: Box;
  /** Its pixels are at rest too. */
  isStill: boolean;
}

async function signOfLoading(tree: Tree, lines: TextLine[]): Promise<string | undefined> {
  const page = await pageIn(tree);
  const busy = page && [...((await page.states()).busy ? [page] : []), ...((await page.search([], 'busy')) ?? [])];
  for (const element of busy ?? []) if ((await element.states()).showing) return 'its page is still loading';
  for (const { element, text } of lines)
    if (PHRASES.loading.test(text) && (await element.states()).showing) return `it still says ${quote(text)}`;
  return undefined;
}

/** Gives `undefined` where no window is open, and throws if the window has not settled by the deadline. */
export async function awaitSettled(progress: Progress, run: RunContext): Promise<SettledWindow | undefined> {
  const { watch, clock, windows } = run;
  let trouble = '';
  let words = { text: '', since: clock.now() };
  const look = async () => {
    await windows.sync();
    const window = resolveWindow(run);
    if (!window) return 'no window';
    const because = (reason: string): false => {
      trouble = `${windowName(window)} to settle: ${reason}`;
      return false;
    };
    if ((await windows.ping(progress, window.id)) === 'silent') return because('it does not respond');
    const stillFor = () => Math.min(watch.stillFor(window.box), clock.now() - Math.max(run.inputAt, run.watchedSince));
    if (stillFor() < QUIET_MS) await progress.sleep(QUIET_MS - stillFor());
    const tree = await run.desktop.accessibility.look(progress, window);
    const lines = tree ? await linesOf(tree) : [];
    const loading = tree && (await signOfLoading(tree, lines));
    // A clock or a counter goes on for ever, so digits do not count.
    const text = lines.map((line) => line.text.replace(/\d+/g, '')).join('\n');
    if (loading || text !== words.text) words = { text, since: clock.now() };
    if (loading) return because(loading);
    const isStill = stillFor() >= QUIET_MS;
    const hasSaidAll = tree !== undefined && clock.now() - words.since >= SAME_WORDS_MS;
    return isStill || hasSaidAll ? { box: window.box, isStill } : because('it goes on changing');
  };
  const settled = await watch.until(progress, look, () => `for ${trouble}`);
  if (!settled) throw new Failure('timed_out', `The time ran out while waiting for ${trouble}`);
  run.settledAt = clock.now();
  return settled === 'no window' ? undefined : settled;
}
