import type { Box, Point } from '@reprise/schema';
import type { Clock } from '../clock.ts';
import { sleep } from '../clock.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { Display, InputEvent, WindowInfo } from '../desktop/ports/display.ts';
import { contains, grow, intersect, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { Approach, type EarlierPicture } from './before-hover.ts';

/** The desktop at one instant. */
export interface DesktopState {
  /** By the desktop's clock. */
  time: number;
  /** The topmost first. */
  windows: WindowInfo[];
  active?: WindowInfo;
  pixels: Pixels;
  approach: EarlierPicture[];
  /** Where the pointer has only just been, and what was still being painted. A highlight may be fading there. */
  unsettled: Box[];
  /** How often something had been copied. */
  copies: number;
}

export interface WindowAtPoint {
  window?: WindowInfo;
  popup?: WindowInfo;
}

const REFRESH_MS = 25;
const REMEMBERED_STATES = 32;
/** What is painted this long after any input paints by itself: a clock, a spinner. */
const IDLE_MS = 900;
const MOST_SELF_CHANGING = 40;
/** Longer than the gap between two frames of a fade, and than an app takes to notice the pointer. */
const SETTLING_MS = 120;

/** The window under a point and, if a menu or list is there, that popup and the window that it belongs to. */
export function windowAt({ windows, active }: Pick<DesktopState, 'windows' | 'active'>, point: Point): WindowAtPoint {
  const top = windows.find((it) => it.visible && it.kind !== 'tooltip' && contains(it.frame, point));
  if (top?.kind !== 'popup') return { window: top };
  const own = windows.filter((it) => it.visible && it.pid === top.pid && it.kind !== 'popup' && it.kind !== 'tooltip');
  return { window: own.find(({ id }) => id === active?.id) ?? own[0] ?? active, popup: top };
}

/** Keeps a picture of the screen and of its windows current, because at a press it is too late to look. */
export class DesktopHistory {
  /** Small places that change by themselves. */
  readonly selfChanging: Box[] = [];
  readonly #states: (Pick<DesktopState, 'windows' | 'active'> & { asOf: number; activeSince: number })[] = [];
  readonly #stops: (() => void)[];
  readonly #approach = new Approach();
  #stirred: { at: number; box: Box }[] = [];
  #lent = false;
  #dirty?: Box;
  #refreshing?: Promise<void>;
  #inputAt: number;
  #handled?: Promise<void>;

  private constructor(
    private readonly display: Display,
    private readonly clock: Clock,
    private pixels: Pixels,
    private clockOffset: number,
  ) {
    this.#inputAt = clock.now();
    const remember = () => {
      const state = { ...display.windows.since(), windows: display.windows.all(), active: display.windows.active() };
      if (this.#states.push(state) > REMEMBERED_STATES) this.#states.shift();
    };
    remember();
    this.#stops = [display.windows.onChange(remember), display.screen.onDamage((box) => this.#damaged(box))];
  }

  static async start({ display, clock }: Desktop): Promise<DesktopHistory> {
    await display.windows.sync();
    const offset = await display.clockOffset();
    const history = new DesktopHistory(display, clock, await display.screen.capture(), offset);
    history.#dirty = display.screen.box();
    await history.#refresh();
    return history;
  }

  /** To be called as each input event arrives. The picture stays as it is until the event has been handled. */
  heard(event: InputEvent, handled: Promise<void>): void {
    this.#approach.heard(event, () => this.stateAt().pixels);
    if (event.type === 'motion') this.#stir({ ...event.point, width: 1, height: 1 });
    this.#handled = handled;
    this.#inputAt = this.clock.now();
    const offset = this.#inputAt - event.time;
    // The least delay seen is the true offset, until the server's clock wraps round.
    if (offset < this.clockOffset || offset > this.clockOffset + 60_000) this.clockOffset = offset;
  }

  /** When an event happened, by the desktop's clock. */
  timeOf({ time }: InputEvent): number {
    return time + this.clockOffset;
  }

  /** Now, or as it was at an event, so that an app's quick answer to the event is not taken for its past. */
  stateAt(event?: InputEvent): DesktopState {
    const at = event ? this.timeOf(event) : this.clock.now();
    const state = this.#states.findLast((it) => it.asOf <= at) ?? this.#states[0];
    // News can be late on a busy machine. The server's own clock tells for certain which window was active.
    const since = event && this.#states.findLast((it) => it.activeSince < event.time)?.activeSince;
    const late = this.#states.find((it) => it.activeSince === since && since !== state?.activeSince && it.asOf > at);
    const { windows = [], active } = late ?? state ?? {};
    this.#lent = true;
    const approach = this.#approach.pictures;
    const unsettled = this.#stirred
      .filter((it) => it.at > at - SETTLING_MS && it.at <= Math.max(at, this.#inputAt))
      .map(({ box }) => box);
    const copies = this.display.copies(event?.time);
    return { time: at, windows, active, pixels: this.pixels, approach, unsettled, copies };
  }

  async settled(): Promise<DesktopState> {
    await this.display.windows.sync();
    await this.#refreshing;
    return this.stateAt();
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  #stir(box: Box): void {
    const at = this.clock.now();
    this.#stirred = [...this.#stirred.filter((it) => it.at > at - IDLE_MS), { at, box }];
  }

  #damaged(box: Box): void {
    this.#stir(box);
    const idle = this.clock.now() - this.#inputAt > IDLE_MS;
    if (
      idle &&
      box.width > 16 &&
      box.width <= 200 &&
      box.height <= 48 &&
      !this.selfChanging.some((it) => contains(it, box))
    ) {
      if (this.selfChanging.push(grow(box, 4)) > MOST_SELF_CHANGING) this.selfChanging.shift();
    }
    this.#dirty = this.#dirty ? union(this.#dirty, box) : box;
    this.#refreshing ??= sleep(this.clock, REFRESH_MS)
      .then(() => this.#refresh())
      // The picture is read again at the next paint. If the display has gone, the recording ends by itself.
      .catch(() => {
        this.#dirty = this.display.screen.box();
        this.#refreshing = undefined;
      });
  }

  async #refresh(): Promise<void> {
    const screen = this.display.screen.box();
    const resized = screen.width !== this.pixels.box.width || screen.height !== this.pixels.box.height;
    const box = resized ? screen : this.#dirty && intersect(this.#dirty, screen);
    this.#dirty = undefined;
    const patch = box && (await this.display.screen.capture(box));
    await this.#handled;
    if (patch) this.pixels = resized ? patch : this.#painted(patch);
    this.#refreshing = undefined;
    if (this.#dirty) this.#damaged(this.#dirty);
  }

  /** A picture that was lent out is never painted on. */
  #painted({ box, data }: Pixels): Pixels {
    const { pixels } = this;
    const canvas = this.#lent ? { box: pixels.box, data: Buffer.from(pixels.data) } : pixels;
    this.#lent = false;
    for (let row = 0; row < box.height; row++) {
      data.copy(
        canvas.data,
        ((box.y + row) * canvas.box.width + box.x) * 4,
        row * box.width * 4,
        (row + 1) * box.width * 4,
      );
    }
    return canvas;
  }
}
