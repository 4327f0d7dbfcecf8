// Bursts of text typed in a row into one window, while the pixels have yet to tell whether they are hidden.

import type { Box } from '@reprise/schema';
import type { Desktop } from '../desktop/ports/desktop.ts';
import { grow, intersect } from '../geometry.ts';
import type { Answer } from '../observation.ts';
import { yesIf } from '../observation.ts';
import type { Pixels } from '../pixels.ts';
import { Progress } from '../progress.ts';
import { drewBullets } from '../vision/bullets.ts';
import type { DesktopHistory } from './desktop-history.ts';
import type { GestureCapture } from './gesture-capture.ts';

/** Fewer marks than this could be letters that happen to be alike, and fewer keys that show nothing are shortcuts. */
const ENOUGH_TO_JUDGE = 4;
/** For a busy app to draw what it was sent. */
const LATE_PAINT_MS = 2000;
const LOOK_AGAIN_MS = 100;
/** A field's frame changes with the focus. */
const FRAME_WIDTH = 3;

export class TypingRun {
  #text = '';
  #verdict?: Promise<Answer>;
  #see: (seen: { pixels: Pixels; text: string }) => void = () => {};
  readonly #seen = new Promise<{ pixels: Pixels; text: string }>((resolve) => {
    this.#see = resolve;
  });

  constructor(
    private readonly desktop: Desktop,
    private readonly history: DesktopHistory,
    readonly first: GestureCapture,
  ) {}

  add(text: string): void {
    this.#text += text;
    if (this.#text.length >= ENOUGH_TO_JUDGE) this.end(this.history.stateAt().pixels);
  }

  /** Only the first call counts. */
  end(pixels: Pixels): void {
    this.#see({ pixels, text: this.#text });
  }

  /** Whether it shows as bullets. It is `unknown` if it shows nowhere. */
  isHidden(): Promise<Answer> {
    this.#verdict ??= this.#judge();
    return this.#verdict;
  }

  async #judge(): Promise<Answer> {
    const { window, before, snapshot } = this.first;
    const [{ pixels, text }, focus] = await Promise.all([this.#seen, snapshot]);
    if (!window) return 'no';
    const field = focus?.target.oneLine && focus.box && intersect(grow(focus.box, -FRAME_WIDTH), window.box);
    const bulletsIn = (after: Pixels): boolean | undefined => {
      const [inField, inWindow] = [field, window.box].map((box?: Box | false) =>
        box ? drewBullets(before.pixels, after, box, text) : undefined,
      );
      return inField || inWindow;
    };
    let bullets = bulletsIn(pixels);
    if (text.trim().length < ENOUGH_TO_JUDGE) return yesIf(bullets === true);
    const progress = Progress.on(this.desktop.clock, LATE_PAINT_MS);
    while (bullets === undefined && !progress.expired) {
      await progress.sleep(LOOK_AGAIN_MS);
      bullets = bulletsIn(this.history.stateAt().pixels);
    }
    return bullets === undefined ? 'unknown' : yesIf(bullets);
  }
}
