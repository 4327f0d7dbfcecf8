import type { Box } from '@reprise/schema';
import type { Clock } from '../clock.ts';
import { intersect, isCaretSized } from '../geometry.ts';
import type { Progress } from '../progress.ts';
import type { Desktop } from './ports/desktop.ts';

const POLL_MS = 100;
const TELL_AFTER_MS = 1000;
const LEAST_GAP_MS = 2;
const REMEMBERED_PAINTS = 256;

/** Waits on conditions. Windows, paints and accessibility events wake it, and slow polling stands behind them. */
export class DesktopWatcher {
  readonly #clock: Clock;
  #changes = 0;
  #wake?: () => void;
  readonly #paints: { box: Box; at: number }[] = [];
  readonly #stops: (() => void)[];

  constructor({ display, accessibility, clock }: Desktop) {
    this.#clock = clock;
    const changed = () => {
      this.#changes++;
      this.#wake?.();
    };
    const painted = (box: Box) => {
      if (this.#paints.push({ box, at: this.#clock.now() }) > REMEMBERED_PAINTS) this.#paints.shift();
      changed();
    };
    this.#stops = [
      display.windows.onChange(changed),
      accessibility.onChange(changed),
      display.screen.onDamage(painted),
    ];
  }

  /**
   * The probe's first truthy answer; `undefined` at the deadline. It is asked at least once. Once the wait is long enough
   * for a person to wonder, it logs what `awaited` says, which completes "Waiting".
   */
  async until<T>(
    progress: Progress,
    probe: () => T | Promise<T>,
    awaited?: () => string | Promise<string>,
  ): Promise<Exclude<T, false | undefined> | undefined> {
    let told = { text: '', at: this.#clock.now() };
    for (;;) {
      progress.check();
      const [changes, began] = [this.#changes, this.#clock.now()];
      const answer = await probe();
      if (answer) return answer as Exclude<T, false | undefined>;
      if (progress.expired) return undefined;
      if (awaited && this.#clock.now() - told.at >= TELL_AFTER_MS) {
        const text = await awaited();
        if (text !== told.text) progress.log(`Waiting ${text}`);
        told = { text, at: this.#clock.now() };
      }
      // A costly probe leaves the app time for the work that is being waited for.
      const rest = progress.within(Math.min(POLL_MS, Math.max(LEAST_GAP_MS, (this.#clock.now() - began) / 2)));
      const woken = new Promise<void>((wake) => {
        this.#wake = wake;
      });
      if (changes === this.#changes) await progress.within(POLL_MS).race(woken);
      if (!rest.expired) await rest.sleep(POLL_MS);
    }
  }

  /** How long ago anything larger than a caret was painted in the box. */
  stillFor(box: Box): number {
    const last = this.#paints.findLast((paint) => !isCaretSized(paint.box) && intersect(paint.box, box));
    return this.#clock.now() - (last?.at ?? Number.NEGATIVE_INFINITY);
  }

  paintsSince(time: number): Box[] {
    return this.#paints.filter(({ at }) => at >= time).map(({ box }) => box);
  }

  /** Waits until nothing was painted in the box for `ms`, or for the deadline. */
  async quiet(progress: Progress, box: Box, ms: number): Promise<void> {
    while (this.stillFor(box) < ms && !progress.expired) await progress.sleep(ms - this.stillFor(box));
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }
}
