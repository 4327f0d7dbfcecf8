// Whether input changed a window's pixels, where nothing better is known of its effect.

import type { Box } from '@reprise/schema';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import { pageIn } from '../../desktop/tree/content.ts';
import { focusIn } from '../../desktop/tree/focus.ts';
import { area, grow, intersect, ringOf, shift } from '../../geometry.ts';
import type { Pixels } from '../../pixels.ts';
import type { Progress } from '../../progress.ts';
import { changedBox } from '../../vision/diff.ts';
import type { RunContext } from '../run-context.ts';

const QUIET_MS = 35;
const LONGEST_FADE_MS = 300;
/** A clock ticks each second, and a busy machine paints a tick late. */
const TICK_MS = 2000;
/** How long a small change is doubted where the recording had a large one. */
const LARGE_CHANGE_PATIENCE_MS = 1500;

const isClockSized = ({ width, height }: Box): boolean => width <= 200 && height <= 48;

export class ScreenChange {
  private constructor(
    private readonly run: RunContext,
    private readonly window: WindowInfo,
    private readonly before: Pixels,
    private readonly ignored: Box[],
    private readonly recorded: Box | undefined,
    private readonly began = run.clock.now(),
  ) {}

  /** Takes the picture to compare with, once the highlight that the pointer left behind has faded. */
  static async from(
    progress: Progress,
    run: RunContext,
    window: WindowInfo,
    target?: Box,
    recorded?: Box,
  ): Promise<ScreenChange> {
    // A press changes the thing pressed and takes the ring off the earlier focus, whether or not it works.
    const tree = target && (await run.desktop.accessibility.look(progress, window));
    const focus = await (tree && (await focusIn(tree)))?.box();
    const ignored = [...(target ? [grow(target, 6)] : []), ...(focus ? ringOf(focus) : [])];
    // A browser's tabs and address bar go on changing by themselves, long after a page has loaded.
    const page = await (tree && (await pageIn(tree)))?.box();
    if (page && target && intersect(page, target) && (!recorded || window.box.y + recorded.y >= page.y))
      ignored.push({ ...window.box, height: page.y - window.box.y });
    await run.watch.quiet(progress.within(LONGEST_FADE_MS), window.box, QUIET_MS);
    const before = await run.desktop.display.screen.capture(window.box);
    return new ScreenChange(run, window, before, ignored, recorded && shift(recorded, window.box));
  }

  #capture(): Promise<Pixels> {
    return this.run.desktop.display.screen.capture(this.window.box);
  }

  /** Whether anything outside the target has changed. */
  async happened(progress: Progress): Promise<boolean> {
    const now = await this.#capture();
    const change = changedBox(this.before, now, this.ignored);
    if (!change) return false;
    const { recorded } = this;
    if (recorded && area(change) < area(recorded) / 8 && area(recorded) > area(this.window.box) / 8) {
      if (this.run.clock.now() - this.began < LARGE_CHANGE_PATIENCE_MS) return false;
    } else if (recorded && recorded.height <= 2 * change.height + 8 && intersect(grow(recorded, 8), change))
      return true;
    return !isClockSized(change) || !(await this.#ticks(progress, change, now));
  }

  /** A clock changes again by itself, in the same small place. */
  async #ticks(progress: Progress, place: Box, seen: Pixels): Promise<boolean> {
    const { watch } = this.run;
    const around = { ...grow(place, 2), x: place.x - 100, width: place.width + 200 };
    await watch.quiet(progress.within(LONGEST_FADE_MS), around, 2 * QUIET_MS);
    const settled = await this.#capture();
    if (!isClockSized(changedBox(seen, settled, this.ignored) ?? place)) return false;
    const next = await watch.until(progress.within(TICK_MS), async () =>
      changedBox(settled, await this.#capture(), this.ignored),
    );
    const ticking = next !== undefined && isClockSized(next) && intersect(around, next) !== undefined;
    if (ticking) this.ignored.push(around);
    // Without the time to tell, it may have been a clock.
    return ticking || (!next && progress.expired);
  }

  /** Whether anything at all has changed, the target included. */
  async anything(): Promise<boolean> {
    return changedBox(this.before, await this.#capture()) !== undefined;
  }
}
