// The second half of the step loop: wait for what the step did when it was recorded, compared by kind.
import type { Effect, ElementState, Proof } from '@reprise/schema';
import { isBrowser } from '../desktop/apps/kinds.ts';
import { sessionsOf } from '../desktop/apps/terminal.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import type { Located } from '../locate/chain.ts';
import type { Progress } from '../progress.ts';
import { ScreenChange } from './screen-change.ts';
import type { Stage } from './stage.ts';
import { DIALOG_PATIENCE_MS, fits, intruderOver, isManaged, popupsOf, unexpected } from './windows.ts';

const QUIET_MS = 50;
const SETTLE_MS = 600;
/** For a step that was never recorded: how long any effect may take, where it must have one and where it need not. */
const SOME_EFFECT_MS = 8000;
const MAYBE_EFFECT_MS = 150;
const ANNOUNCED_DIALOG_MS = 3000;
const RANKS: Proof[] = ['none', 'screen', 'claude', 'window', 'state', 'script', 'file'];

export const strongest = (...proofs: Proof[]): Proof =>
  proofs.reduce((a, b) => (RANKS.indexOf(b) > RANKS.indexOf(a) ? b : a), 'none');

export const holds = (wanted: ElementState, state: ElementState | undefined): boolean =>
  state !== undefined && Object.entries(wanted).every(([name, on]) => state[name as keyof ElementState] === on);

export interface Condition {
  /** Completes "… but it did not see that". */
  what: string;
  proof: Proof;
  met(progress: Progress): boolean | Promise<boolean>;
}

export interface Expectation {
  window: WindowInfo;
  found?: Partial<Pick<Located, 'box' | 'control'>>;
  /** Absent for a step that was never recorded. */
  effect?: Effect;
  /** What the action itself knows to check. It stands in for a screen diff. */
  own?: Condition;
  /** The target is a tick box, so at least its own pixels must change. */
  toggles?: boolean;
  /** For a step that was never recorded: whether it must show an effect, one beyond its own pixels, or a new window. */
  guess?: 'maybe' | 'something' | 'elsewhere' | 'dialog';
}

/** Made just before the input, and asked after it. */
export class Outcome {
  readonly #before: WindowInfo[];
  readonly #conditions: Condition[] = [];
  readonly #met: Proof[] = [];
  #screen?: ScreenChange;
  /** The target's words before the input. */
  #caption?: string;

  private constructor(
    private readonly stage: Stage,
    private readonly expectation: Expectation,
  ) {
    this.#before = stage.windows.all().filter((it) => it.visible);
  }

  static async expect(progress: Progress, stage: Stage, expectation: Expectation): Promise<Outcome> {
    const outcome = new Outcome(stage, expectation);
    await outcome.#prepare(progress);
    return outcome;
  }

  #arrivals(): WindowInfo[] {
    return this.stage.windows.all().filter((it) => it.visible && !this.#before.some(({ id }) => id === it.id));
  }

  #isGone({ id }: WindowInfo): boolean {
    return !this.stage.windows.get(id)?.visible;
  }

  /** Of the step's window or, once that has closed, of the one that it belonged to. */
  #titleChanged(): boolean {
    const { window } = this.expectation;
    const id = this.#isGone(window) ? window.transientFor : window.id;
    const [then, now] = [
      this.#before.find((it) => it.id === id),
      id === undefined ? undefined : this.stage.windows.get(id),
    ];
    return then?.title !== now?.title;
  }

  async #prepare(progress: Progress): Promise<void> {
    const { stage } = this;
    const { window, found, effect, own } = this.expectation;
    const need = (what: string, proof: Proof, met: Condition['met']) => this.#conditions.push({ what, proof, met });
    const { opened, closed, popup, title, state, gone, clipboard, prompt, screen, area } = effect ?? {};
    const control = found?.control;
    const menus = popupsOf(this.#before, window);

    if (opened) {
      need(`the window "${opened.title ?? opened.class}" opened`, 'window', () => {
        const arrival = this.#arrivals().find((it) =>
          fits(opened.dialog ? opened : { ...opened, title: undefined }, it),
        );
        if (arrival && opened.key !== undefined) stage.keyed.set(opened.key, arrival.id);
        return arrival !== undefined;
      });
    }
    if (closed) need('the window closed', 'window', () => this.#isGone(window));
    if (title) need("the window's title changed", 'window', () => this.#titleChanged());
    if (popup === 'opened') need('a menu opened', 'window', () => popupsOf(this.#arrivals(), window).length > 0);
    if (popup === 'closed' && menus.length)
      need('the menu closed', 'screen', () => menus.some((it) => this.#isGone(it)));
    // The items of a menu that has closed may be gone.
    if (state && control && stage.options.verify && popup !== 'closed') {
      const what = Object.entries(state).map(([name, on]) => `${on ? '' : 'not '}${name}`);
      need(`it became ${what.join(' and ')}`, 'state', async (within) => holds(state, await control.state(within)));
    }
    if (clipboard) {
      const { display } = stage.desktop;
      const copies = display.copies();
      need('something was copied', 'state', () => display.copies() > copies);
    }
    if (own) this.#conditions.push(own);
    if (gone && control && stage.options.verify && !isBrowser(window.class) && !this.#conditions.length) {
      // A frozen app says nothing of its elements either.
      const answers = async (within: Progress) => (await stage.windows.ping(within, window.id)) !== 'silent';
      need(
        'it went away',
        'state',
        async (within) => (await answers(within)) && !(await control.state(within)) && answers(within),
      );
    }

    const guessing = !effect && !own;
    if (this.expectation.guess === 'elsewhere') this.#caption = await control?.text(progress);
    const ticks = this.expectation.toggles && area !== undefined;
    if (guessing || ((screen || ticks) && !this.#conditions.length)) {
      const picture = await ScreenChange.from(progress, stage, window, found?.box, area);
      this.#screen = picture;
      if (ticks) need('the box changed', 'screen', () => picture.anything());
      else if (screen) need('the window showed a change', 'screen', (within) => picture.happened(within));
    }
    if (gone && screen && control && stage.options.verify && this.#screen)
      need('it went away', 'state', async (within) => !(await control.state(within)));
    if (prompt) need('the command ended', 'none', () => this.#isGone(window) || (sessionsOf(window)[0]?.idle ?? true));
  }

  /** How the effect was seen, or `undefined` if it was not by the deadline. */
  async seen(progress: Progress): Promise<Proof | undefined> {
    const { stage } = this;
    const { window, effect, own } = this.expectation;
    if (!effect && !own) return this.#guess(progress);
    let blockedSince: number | undefined;
    const met = await stage.watch.until(progress, async () => {
      while (this.#conditions.length > this.#met.length) {
        const next = this.#conditions[this.#met.length] as Condition;
        if (!(await next.met(progress))) break;
        this.#met.push(next.proof);
      }
      if (this.#met.length === this.#conditions.length) return true;
      const intruder = effect && this.#intruder();
      blockedSince = intruder ? (blockedSince ?? performance.now()) : undefined;
      if (intruder && performance.now() - (blockedSince ?? 0) > DIALOG_PATIENCE_MS)
        throw await unexpected(progress, stage, intruder);
      return false;
    });
    if (!met) return undefined;
    // The first pixels of a change are not its end, and the next step must not act on what is about to go.
    if (this.#screen && !effect?.prompt) await stage.watch.quiet(progress.within(SETTLE_MS), window.box, QUIET_MS);
    return strongest(...this.#met);
  }

  #intruder(): WindowInfo | undefined {
    const { window } = this.expectation;
    const owner = this.#isGone(window) ? this.stage.windows.get(window.transientFor ?? 0) : window;
    return owner && intruderOver(this.stage, owner);
  }

  async #guess(progress: Progress): Promise<Proof | undefined> {
    const { windows, watch } = this.stage;
    const { window, found, guess = 'maybe' } = this.expectation;
    const shows = async () => {
      if (guess !== 'elsewhere' || !found?.control) return this.#screen?.anything();
      return (await this.#screen?.happened(progress)) || (await found.control.text(progress)) !== this.#caption;
    };
    const newWindow = () => this.#arrivals().some((it) => isManaged(it) && it.pid === window.pid);
    const structural = () =>
      this.#isGone(window) || newWindow() || this.#titleChanged() || popupsOf(this.#arrivals(), window).length > 0;
    if (guess === 'dialog') await watch.until(progress.within(ANNOUNCED_DIALOG_MS), newWindow);
    // An app that has answered has begun whatever the input asked of it.
    if (!structural()) await windows.ping(progress, window.id);
    const changed = await watch.until(
      progress.within(guess === 'maybe' ? MAYBE_EFFECT_MS : SOME_EFFECT_MS),
      async () => structural() || (await shows()),
    );
    if (!changed) return guess === 'maybe' ? 'none' : undefined;
    if (!structural())
      await watch.quiet(progress.within(SETTLE_MS), this.stage.desktop.display.screen.box(), 2 * QUIET_MS);
    return structural() ? 'window' : 'screen';
  }

  async failure(progress: Progress): Promise<Failure> {
    const intruder = this.expectation.effect && this.#intruder();
    if (intruder) return unexpected(progress, this.stage, intruder);
    const awaited = this.#conditions[this.#met.length]?.what ?? 'anything changed';
    return new Failure('no_effect', `The input was sent once, and it was not seen that ${awaited}`);
  }

  async confirm(progress: Progress): Promise<Proof> {
    const proof = await this.seen(progress);
    if (!proof) throw await this.failure(progress);
    return proof;
  }
}
