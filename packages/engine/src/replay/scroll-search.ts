// Looks through a pane that draws only what is in sight. It goes on from a `scroll` step, whose notches may no longer be enough.

import type { Direction, Point } from '@reprise/schema';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { sameBox } from '../geometry.ts';
import type { Progress } from '../progress.ts';
import { changedBox } from '../vision/diff.ts';
import { movementBetween, type ScrollMovement } from '../vision/scrolling.ts';
import type { RunContext } from './run-context.ts';

const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;
const ANSWER_MS = 400;
const QUIET_MS = 60;
const SETTLE_MS = 1500;
/** The share of the pane that one turn may move, so that every row is in sight whole at least once. */
const PAGE_SHARE = 0.6;

export class ScrollSearch {
  /** The ways that have not come to their end yet. */
  readonly #directions: Direction[];
  /** How far a turn goes. Unknown until one notch was seen to scroll. */
  #notches?: number;

  constructor(
    private readonly run: RunContext,
    private readonly window: WindowInfo,
    private readonly point: Point,
    direction: Direction,
  ) {
    this.#directions = [direction, OPPOSITE[direction]];
  }

  /** Shows another part of the pane, if there is one. It goes to one end, and then to the other. */
  async advance(progress: Progress, { id, box }: WindowInfo): Promise<void> {
    const [direction] = this.#directions;
    if (!direction || id !== this.window.id || !sameBox(box, this.window.box)) return;
    if (this.run.windows.at(this.point)?.id !== id) return;
    const movement = await this.#turn(progress, direction, this.#notches ?? 1);
    if (movement.kind === 'none') this.#directions.shift();
    if (this.#notches) return;
    if (movement.kind === 'scroll') {
      const { width, height } = movement.pane;
      this.#notches = Math.max(
        1,
        Math.floor((PAGE_SHARE * (isSideways(direction) ? width : height)) / movement.pixels),
      );
      progress.log('Scrolling to look for it');
    } else if (movement.kind === 'other change') {
      // The wheel also turns spin buttons, tabs and zooms.
      this.#directions.length = 0;
      await this.#turn(progress, OPPOSITE[direction], 1);
    }
  }

  async #turn(progress: Progress, direction: Direction, notches: number): Promise<ScrollMovement> {
    const { watch, desktop } = this.run;
    const capture = () => desktop.display.screen.capture(this.window.box);
    const before = await capture();
    await (await this.run.input()).scroll(this.point, direction, notches);
    await watch.until(progress.within(ANSWER_MS), async () => changedBox(before, await capture()));
    await watch.quiet(progress.within(SETTLE_MS), this.window.box, QUIET_MS);
    return movementBetween(before, await capture(), isSideways(direction));
  }
}

const isSideways = (direction: Direction): boolean => direction === 'left' || direction === 'right';
