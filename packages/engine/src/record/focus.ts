// Reads what has the focus while the person pauses, so that it is known before a key.
import type { FocusNews } from '../desktop/atspi/accessibility.ts';
import { chosenAt } from '../desktop/atspi/chosen.ts';
import { BUTTONS, FIELDS, TOPS } from '../desktop/atspi/roles.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { siblingsOf } from './evidence.ts';
import { History } from './history.ts';
import { inspect, type Sight } from './sight.ts';

const AFTER_NEWS_MS = 20;
const AFTER_INPUT_MS = 120;

const roleOf = (sight: Sight | undefined): string => sight?.target.role ?? '';

const ifIn = (window: WindowInfo | undefined, sight: Sight | undefined): Sight | undefined =>
  sight?.tree.window.id === window?.id ? sight : undefined;

async function holdsLetter({ tree, element }: Sight, letter: string): Promise<boolean> {
  const around = await tree
    .afresh(element)
    .aroundCaret(200)
    .catch(() => undefined);
  return around?.before.toLowerCase().includes(letter.toLowerCase()) === true;
}

export class Focus {
  readonly #readings = new History<Sight>();
  /** What the app itself said had got the focus. A quick typist leaves time for no more than that. */
  readonly #announced = new History<{ id: string; sight: Promise<Sight | undefined> }>();
  readonly #stop: () => void;
  #timer?: NodeJS.Timeout;

  constructor(private readonly desktop: Desktop) {
    this.#stop = desktop.accessibility.onChange((news) => {
      if (news) this.#heard(news);
      this.#readSoon(AFTER_NEWS_MS);
    });
    this.#readSoon(0);
  }

  /** What was known before an input may not be true after it. */
  acted(time: number): void {
    this.#readings.clear();
    this.#announced.clear(time);
    this.#readSoon(AFTER_INPUT_MS);
  }

  /** What had the window's focus at a time since the last input, if it had been read by then. */
  at(time: number, window: WindowInfo | undefined): Sight | undefined {
    return ifIn(window, this.#readings.at(time));
  }

  /** What got a key at that time. */
  async forKey(time: number, window: WindowInfo | undefined): Promise<Sight | undefined> {
    return this.at(time, window) ?? ifIn(window, await this.#announced.at(time)?.sight);
  }

  /** A letter may move the focus too: into a cell's editor, or on from a field that it has filled. */
  async forText(time: number, window: WindowInfo | undefined, letter: string): Promise<Sight | undefined> {
    const [before, now] = await Promise.all([this.forKey(time, window), this.#read(window)]);
    if (!before || !now) return before ?? now;
    if (letter === ' ' && BUTTONS.has(roleOf(before))) return before;
    if (roleOf(now) === 'password text' || now.element.ref.join() === before.element.ref.join()) return now;
    // An app may be late in telling of a move. The letter shows where it went.
    const mayBeStale = TOPS.has(roleOf(before)) || (FIELDS.has(roleOf(before)) && roleOf(before) !== 'password text');
    if (!mayBeStale || !FIELDS.has(roleOf(now))) return before;
    const [stayed, went] = await Promise.all([holdsLetter(before, letter), holdsLetter(now, letter)]);
    return went && !(stayed && FIELDS.has(roleOf(before))) ? now : before;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#stop();
  }

  #heard({ ref, gained }: FocusNews): void {
    const { desktop } = this;
    const id = ref.join();
    if (gained)
      this.#announced.set({ id, sight: inspect(desktop, desktop.display.windows.active(), (it) => it.announced(ref)) });
    else if (this.#announced.latest?.id === id) this.#announced.set(undefined);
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
    if (!sight) return undefined;
    const [siblings, chosen] = await Promise.all([
      siblingsOf(sight.element).catch(() => []),
      chosenAt(sight.element).catch(() => undefined),
    ]);
    return { ...sight, siblings, chosen };
  }
}
