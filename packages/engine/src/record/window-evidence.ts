import { type FrameWindow, RECORDING_TITLE } from '@reprise/schema';
import type { Timer } from '../clock.ts';
import { accessibilityAdvice } from '../desktop/apps/advice.ts';
import { documentOf, urlOf } from '../desktop/apps/contents.ts';
import { isBrowser, isTerminal } from '../desktop/apps/profiles.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { Progress } from '../progress.ts';

type Facts = Pick<FrameWindow, 'command' | 'cwd' | 'url' | 'document' | 'accessible'>;

const LOOK_MS = 5000;
/** A new window may take this long to appear on the accessibility bus. */
const TREE_DELAY_MS = 1500;

/** Learns what it takes to open each window again, while the window is still there. */
export class WindowEvidence {
  readonly #facts = new Map<number, { title: string; facts: Promise<Facts> }>();
  readonly #warned = new Set<string>();
  readonly #timers = new Set<Timer>();

  constructor(
    private readonly desktop: Desktop,
    private readonly terminalPids: number[],
    private readonly warn: (message: string) => void,
  ) {}

  async describe(window: WindowInfo): Promise<FrameWindow> {
    const { id, title, box, kind, transientFor } = window;
    const shell = isTerminal(window) ? this.desktop.apps.terminalSessions(window)[0]?.cwd : undefined;
    const facts = await this.#factsOf(window);
    return {
      ...facts,
      id,
      title,
      box,
      class: window.class,
      kind: kind === 'dock' || kind === 'desktop' ? kind : kind === 'dialog' || transientFor ? 'dialog' : 'normal',
      parent: transientFor,
      cwd: shell ?? facts.cwd,
      controller: this.#isController(window) || undefined,
    };
  }

  /** Warns, once for each app, if the window shows no tree. */
  check(window: WindowInfo, isNew: boolean): void {
    if (this.#warned.has(window.class) || !['normal', 'dialog'].includes(window.kind) || this.#isController(window))
      return;
    // A browser passes its page's title on late, so the dashboard that began the recording may not be known by it yet.
    const timer = this.desktop.clock.after(isNew || isBrowser(window) ? TREE_DELAY_MS : 0, async () => {
      this.#timers.delete(timer);
      const now = this.desktop.display.windows.get(window.id);
      if (!now || (await this.#factsOf(now)).accessible || this.#warned.has(now.class)) return;
      if (this.#isController(this.desktop.display.windows.get(window.id) ?? now)) return;
      this.#warned.add(now.class);
      this.warn(accessibilityAdvice(now));
    });
    this.#timers.add(timer);
  }

  close(): void {
    for (const timer of this.#timers) timer.cancel();
  }

  #isController({ pid, title }: WindowInfo): boolean {
    return (pid !== undefined && this.terminalPids.includes(pid)) || title.startsWith(RECORDING_TITLE);
  }

  #factsOf(window: WindowInfo): Promise<Facts> {
    const known = this.#facts.get(window.id);
    if (known?.title === window.title) return known.facts;
    for (const id of this.#facts.keys()) if (!this.desktop.display.windows.get(id)) this.#facts.delete(id);
    const facts = this.#learn(window);
    this.#facts.set(window.id, { title: window.title, facts });
    void facts.then(({ accessible }) => accessible || this.#facts.delete(window.id));
    return facts;
  }

  async #learn(window: WindowInfo): Promise<Facts> {
    const { desktop } = this;
    const started = desktop.apps.commandOf(window);
    const progress = Progress.on(desktop.clock, LOOK_MS);
    const [sees, url, document] = await Promise.all([
      desktop.accessibility.sees(window),
      urlOf(progress, desktop, window).catch(() => undefined),
      documentOf(progress, desktop, window).catch(() => undefined),
    ]);
    return {
      ...started,
      url,
      document,
      accessible: sees && (url !== undefined || !isBrowser(window) || window.kind !== 'normal'),
    };
  }
}
