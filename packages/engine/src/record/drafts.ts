// Turns a gesture and what was seen around it into a frame.
import type { Box, FrameEvent, FrameWindow, Point, Target } from '@reprise/schema';
import { longListOf } from '../desktop/atspi/options.ts';
import { SCROLLERS } from '../desktop/atspi/roles.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { contains, intersect, relativeTo } from '../geometry.ts';
import { identityOf } from './evidence.ts';
import type { Gesture } from './gestures.ts';
import { drewBullets, ENOUGH_TO_JUDGE, fieldHides, terminalEvidence } from './secrets.ts';
import type { Sight } from './sight.ts';
import { patchAround, type Take } from './take.ts';
import type { Moment, Place, Timeline } from './timeline.ts';
import type { WindowEvidence } from './window-evidence.ts';
import type { Draft, FrameWriter } from './writer.ts';

const ORIGIN = { x: 0, y: 0 };
const TURNED_BY_THE_WHEEL = new Set(['slider', 'spin button', 'combo box']);

/** What is known of a gesture from its first instant. */
interface Opening {
  window: Promise<FrameWindow | undefined>;
  terminal: Promise<Target | undefined>;
}

/** Bursts typed in a row into a window with no tree, while it is not yet known whether they show as bullets. */
interface Entry {
  from: Take;
  text: string;
  secret: Promise<boolean>;
  decide(secret: boolean): void;
}

export class Drafts {
  #opening?: Opening;
  #drop?: Promise<Draft['drop']>;
  #entry?: Entry;

  constructor(
    private readonly writer: FrameWriter,
    private readonly evidence: WindowEvidence,
    private readonly timeline: Timeline,
  ) {}

  began(take: Take): void {
    const { window, point } = take;
    const terminal = point ? Promise.resolve(undefined) : terminalEvidence(window, take.sight);
    this.#opening = { window: this.#describe(window), terminal };
    if (point || window?.id !== this.#entry?.from.window?.id) this.#endEntry(take.before);
  }

  dropped(moment: Moment, place: Place, sight: Promise<Sight | undefined>, point: Point): void {
    const parts = Promise.all([this.#target(moment, place, sight, point), this.#describe(place.window)]);
    this.#drop = parts.then(([{ target }, window]) => target && { target, window });
  }

  finished(take: Take, gesture: Gesture): void {
    const opening = this.#opening as Opening;
    if (gesture.type === 'key' && gesture.keys !== 'BackSpace') this.#endEntry(take.before);
    const draft = 'point' in gesture ? this.#pointed(take, gesture, opening) : this.#keyed(take, gesture, opening);
    this.writer.add(draft, take.before.pixels, take.window?.box, take.effect());
  }

  /** A hover that opened a popup. */
  hover(take: Take, counts: Promise<boolean>): void {
    const event = { type: 'hover', point: take.point ?? ORIGIN, modifiers: [] } as Extract<
      FrameEvent,
      { type: 'hover' }
    >;
    const draft = this.#pointed(take, event, this.#opening as Opening);
    this.writer.add(
      counts.then((yes) => (yes ? draft : undefined)),
      take.before.pixels,
      take.window?.box,
      Promise.resolve({ popup: 'opened' }),
    );
  }

  /** A hover that opened a menu drawn by a web page, if there was one. */
  pageHover(moment: Moment, place: Place, opener: Promise<(Sight & { point: Point }) | undefined>): void {
    const at = new Date().toISOString();
    const draft = opener
      .catch(() => undefined)
      .then(async (sight): Promise<Draft | undefined> => {
        if (!sight) return undefined;
        const [evidence, window] = await Promise.all([
          this.#target(moment, place, Promise.resolve(sight), sight.point),
          this.#describe(place.window),
        ]);
        return {
          at,
          window,
          ...evidence,
          event: { type: 'hover', point: relativeTo(sight.point, place.window?.box ?? ORIGIN), modifiers: [] },
        };
      });
    this.writer.add(draft, moment.pixels, place.window?.box, Promise.resolve({}));
  }

  windowChange(window: WindowInfo): void {
    const at = new Date().toISOString();
    const draft = this.#describe(window).then(
      (described): Draft => ({ at, event: { type: 'window' }, window: described }),
    );
    this.writer.add(draft, this.timeline.moment().pixels, window.box);
  }

  close(): void {
    this.#endEntry(this.timeline.moment());
  }

  async #describe(window: WindowInfo | undefined): Promise<FrameWindow | undefined> {
    return window && this.evidence.describe(window);
  }

  async #pointed(take: Take, gesture: Extract<FrameEvent, { point: Point }>, opening: Opening): Promise<Draft> {
    const origin = take.window?.box ?? ORIGIN;
    const event = {
      ...gesture,
      point: relativeTo(gesture.point, origin),
      ...('to' in gesture && { to: relativeTo(gesture.to, origin) }),
    };
    const sight =
      gesture.type === 'scroll'
        ? take.sight.then(paneOf).catch(() => undefined)
        : take.sight.then((it) => chosenOption(it, take.popup)).catch(() => undefined);
    const [evidence, window, drop] = await Promise.all([
      this.#target(take.before, take, sight, gesture.point),
      opening.window,
      gesture.type === 'drag' ? this.#drop : undefined,
    ]);
    return {
      at: take.at,
      event,
      window,
      ...evidence,
      drop,
      popup: take.popup?.box,
      focus: await focusOf(take.focus),
    };
  }

  async #target(
    moment: Moment,
    { window, popup }: Place,
    seen: Promise<Sight | undefined>,
    point: Point,
  ): Promise<Pick<Draft, 'target' | 'row' | 'rowUnread'>> {
    const sight = await seen;
    const surface = (popup ?? window)?.box;
    if (!window || !surface || !contains(surface, point)) return {};
    const whole = sight?.box ?? patchAround(point);
    const box = [surface, moment.pixels.box].reduce<Box | undefined>(
      (rest, clip) => rest && intersect(rest, clip),
      whole,
    );
    if (!box) return {};
    const [image, { near, row, unread } = {}] = await Promise.all([
      this.writer.image(moment.pixels, box),
      sight?.surroundings,
    ]);
    const fraction = (offset: number, size: number) => Number(((offset + 0.5) / size).toFixed(4));
    const within = { x: fraction(point.x - box.x, box.width), y: fraction(point.y - box.y, box.height) };
    return {
      target: { ...sight?.target, near, popup: popup && true, image, box: relativeTo(box, window.box), point: within },
      row,
      rowUnread: unread,
    };
  }

  async #keyed(take: Take, gesture: Extract<Gesture, { type: 'text' | 'key' }>, opening: Opening): Promise<Draft> {
    const bullets = gesture.type === 'text' ? this.#extendEntry(take, gesture.text) : undefined;
    const [sight, window, terminal] = await Promise.all([take.sight, opening.window, opening.terminal]);
    const focus = await focusOf(sight, terminal);
    if (gesture.type === 'key') return { at: take.at, event: gesture, window, focus };
    const secret = terminal ? terminal.hidden : sight ? await fieldHides(sight, gesture.text) : await bullets;
    return { at: take.at, event: secret ? { type: 'secret' } : gesture, window, focus };
  }

  #extendEntry(take: Take, text: string): Promise<boolean> {
    if (!this.#entry) {
      let decide: Entry['decide'] = () => {};
      const secret = new Promise<boolean>((resolve) => {
        decide = resolve;
      });
      this.#entry = { from: take, text: '', secret, decide };
    }
    const entry = this.#entry;
    const judged = entry.text.length >= ENOUGH_TO_JUDGE;
    entry.text += text;
    if (!judged && entry.text.length >= ENOUGH_TO_JUDGE) judge(entry, this.timeline.moment());
    return entry.secret;
  }

  #endEntry(now: Moment): void {
    if (this.#entry && this.#entry.text.length < ENOUGH_TO_JUDGE) judge(this.#entry, now);
    this.#entry = undefined;
  }
}

function judge({ from: { window, before, sight }, text, decide }: Entry, now: Moment): void {
  void sight.then((it) => decide(!it && window !== undefined && drewBullets(before.pixels, now.pixels, window, text)));
}

async function focusOf(sight: Sight | undefined, terminal?: Target): Promise<Draft['focus']> {
  if (!sight && !terminal) return undefined;
  return {
    element: { ...sight?.target, near: (await sight?.surroundings)?.near, ...terminal },
    siblings: sight?.siblings ?? [],
    chosen: sight?.chosen,
  };
}

/** The wheel acts on the pane under the pointer, not on the row that happens to be there. */
async function paneOf(sight: Sight | undefined): Promise<Sight | undefined> {
  if (!sight || TURNED_BY_THE_WHEEL.has(sight.target.role ?? '')) return sight;
  for (const element of [sight.element, ...(await sight.element.ancestors())]) {
    if (SCROLLERS.has(await element.role()))
      return {
        ...sight,
        element,
        target: await identityOf(element),
        box: await element.box(),
        surroundings: Promise.resolve({}),
      };
  }
  return undefined;
}

/** In a list that scrolls, only the choice that was made tells which option was under the pointer. */
async function chosenOption(sight: Sight | undefined, popup: WindowInfo | undefined): Promise<Sight | undefined> {
  const long = sight && popup && (await longListOf(sight.element, popup.box));
  if (!long) return sight;
  const name = await (await sight.tree.afresh(long.list).selected())?.name();
  return name ? { ...sight, target: { ...sight.target, name } } : undefined;
}
