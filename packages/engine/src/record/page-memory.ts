// A click on a web page may replace the page before its row can be read. So a page is read while the person looks at it.
import { isBrowser } from '../desktop/apps/kinds.ts';
import type { Element } from '../desktop/atspi/element.ts';
import { BUTTONS } from '../desktop/atspi/roles.ts';
import type { Tree } from '../desktop/atspi/tree.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { WindowInfo } from '../desktop/x11/types.ts';
import { Progress } from '../progress.ts';
import { identityOf, surroundingsOf } from './evidence.ts';

const READ_MS = 10_000;
const AFTER_INPUT_MS = 150;
const AFTER_PAINT_MS = 1000;
const MOST_CONTROLS = 80;

export class PageMemory {
  /** A look whose elements remember what they answered. */
  #look?: { window: number; tree: Promise<Tree | undefined> };
  #cancel = new AbortController();
  #timer?: NodeJS.Timeout;
  readonly #stops: (() => void)[];

  constructor(private readonly desktop: Desktop) {
    const { screen, windows } = desktop.display;
    const painted = ({ width }: { width: number }) => width > 16 && this.#readSoon(AFTER_PAINT_MS);
    this.#stops = [screen.onDamage(painted), windows.onChange(() => this.#readSoon(AFTER_INPUT_MS))];
    this.#readSoon(0);
  }

  /** After an input, the page may be another. */
  forget(): void {
    this.#cancel.abort();
    this.#look = undefined;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#readSoon(AFTER_INPUT_MS);
  }

  /** Gives elements as they are remembered at this moment, if they still have the same place and name. */
  recall(window: WindowInfo | undefined): (element: Element) => Promise<Element | undefined> {
    const look = this.#look?.window === window?.id ? this.#look : undefined;
    const facts = async (it: Element) => JSON.stringify(await Promise.all([it.box(), it.name()]));
    return async (element) => {
      const remembered = (await look?.tree)?.element(element.ref);
      return remembered && (await facts(remembered)) === (await facts(element)) ? remembered : undefined;
    };
  }

  close(): void {
    this.#cancel.abort();
    clearTimeout(this.#timer);
    for (const stop of this.#stops) stop();
  }

  #readSoon(ms: number): void {
    this.#timer ??= setTimeout(() => void this.#read().catch(() => {}), ms);
  }

  async #read(): Promise<void> {
    const [window, timer] = [this.desktop.display.windows.active(), this.#timer];
    try {
      if (!window || !isBrowser(window.class)) return;
      this.#cancel = new AbortController();
      const { signal } = this.#cancel;
      const look = { window: window.id, tree: this.desktop.accessibility.look(new Progress(READ_MS), window) };
      this.#look ??= look;
      const tree = await look.tree;
      const controls = (await (await tree?.page())?.matches(BUTTONS, 'showing')) ?? [];
      const roles = await Promise.all(controls.map((it) => it.role()));
      for (const control of controls
        .filter((_, i) => roles[i] === 'push button' || roles[i] === 'link')
        .slice(0, MOST_CONTROLS)) {
        if (!tree || signal.aborted) return;
        const [target] = await Promise.all([identityOf(control), control.box()]);
        await surroundingsOf(tree.frame, control, target);
      }
      if (!signal.aborted) this.#look = look;
    } finally {
      if (timer === this.#timer) this.#timer = undefined;
    }
  }
}
