// Reads what has the focus while the person pauses, so that it is known before a key.
import { FIELDS } from '../desktop/atspi/roles.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { WindowInfo } from '../desktop/x11/types.ts';
import { siblingsOf } from './evidence.ts';
import { History } from './history.ts';
import { inspect, type Sight } from './sight.ts';

const AFTER_NEWS_MS = 20;
const AFTER_INPUT_MS = 120;

export class Focus {
  readonly #readings = new History<Sight>();
  readonly #stop: () => void;
  #timer?: NodeJS.Timeout;

  constructor(private readonly desktop: Desktop) {
    this.#stop = desktop.accessibility.onChange(() => this.#readSoon(AFTER_NEWS_MS));
    this.#readSoon(0);
  }

  /** What was read before an input may not be true after it. */
  acted(): void {
    this.#readings.clear();
    this.#readSoon(AFTER_INPUT_MS);
  }

  /** What had the window's focus at a time since the last input, if that is known. */
  at(time: number, window: WindowInfo | undefined): Sight | undefined {
    const sight = this.#readings.at(time);
    return sight?.tree.window.id === window?.id ? sight : undefined;
  }

  /** A letter may move the focus too, as into a cell's editor. But a field that has it now is the one that got the letter. */
  async forText(time: number, window: WindowInfo | undefined): Promise<Sight | undefined> {
    const before = this.at(time, window);
    const now = await this.#read(window);
    const inField = FIELDS.has(before?.target.role ?? '');
    return now?.target.role === 'password text' || (inField && now) ? now : (before ?? now);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#stop();
  }

  #readSoon(ms: number): void {
    this.#readings.set(undefined);
    clearTimeout(this.#timer);
    const timer = setTimeout(async () => {
      const sight = await this.#read(this.desktop.display.windows.active());
      if (timer === this.#timer) this.#readings.set(sight);
    }, ms);
    this.#timer = timer;
  }

  async #read(window: WindowInfo | undefined): Promise<Sight | undefined> {
    const sight = await inspect(this.desktop, window, (tree) => tree.focused());
    return sight && { ...sight, siblings: await siblingsOf(sight.element).catch(() => []) };
  }
}
