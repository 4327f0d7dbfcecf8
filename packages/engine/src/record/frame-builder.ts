// Turns a gesture and what was seen around it into a frame.

import type { Box, FrameEvent, FrameWindow, Point, Target } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { contains, intersect, relativeTo } from '../geometry.ts';
import { yesIf } from '../observation.ts';
import { beforeHover, storeSurface } from './before-hover.ts';
import type { DesktopHistory, DesktopState, WindowAtPoint } from './desktop-history.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import type { FrameDraft, FrameWriter } from './frame-writer.ts';
import { type GestureCapture, patchAround } from './gesture-capture.ts';
import type { Gesture } from './gestures.ts';
import { chosenOption, paneOf, placeOfDrop } from './pointer-target.ts';
import { fieldHides, terminalEvidence } from './secrets.ts';
import { TypingRun } from './typing-run.ts';
import type { WindowEvidence } from './window-evidence.ts';

const ORIGIN = { x: 0, y: 0 };

/** What is known of a gesture from its first instant. */
interface GestureStart {
  window: Promise<FrameWindow | undefined>;
  terminal: Promise<Target | undefined>;
}

export class FrameBuilder {
  #start?: GestureStart;
  #drop?: Promise<FrameDraft['drop']>;
  #typing?: TypingRun;

  constructor(
    private readonly desktop: Desktop,
    private readonly writer: FrameWriter,
    private readonly evidence: WindowEvidence,
    private readonly history: DesktopHistory,
  ) {}

  began(capture: GestureCapture): void {
    const { window, point } = capture;
    const terminal = point ? Promise.resolve(undefined) : terminalEvidence(this.desktop.apps, window, capture.snapshot);
    this.#start = { window: this.#describe(window), terminal };
    if (point || window?.id !== this.#typing?.first.window?.id) this.#endTyping(capture.before);
  }

  dropped(
    stateAt: DesktopState,
    place: WindowAtPoint,
    snapshot: Promise<ElementSnapshot | undefined>,
    point: Point,
    dragged?: Promise<ElementSnapshot | undefined>,
  ): void {
    const under = placeOfDrop(snapshot, dragged);
    const parts = Promise.all([this.#target(stateAt, place, under, point), this.#describe(place.window)]);
    this.#drop = parts.then(([{ target }, window]) => target && { target, window });
  }

  finished(capture: GestureCapture, gesture: Gesture): void {
    const start = this.#start as GestureStart;
    if (gesture.type === 'key' && !keysMean(gesture.keys, 'backspace')) this.#endTyping(capture.before);
    const draft = 'point' in gesture ? this.#pointed(capture, gesture, start) : this.#keyed(capture, gesture, start);
    this.writer.add(draft, capture.before.pixels, capture.window?.box, capture.effect());
  }

  /** A hover that opened a popup. */
  hover(capture: GestureCapture, counts: Promise<boolean>): void {
    const event = { type: 'hover', point: capture.point ?? ORIGIN, modifiers: [] } as Extract<
      FrameEvent,
      { type: 'hover' }
    >;
    const draft = this.#pointed(capture, event, this.#start as GestureStart);
    this.writer.add(
      counts.then((yes) => (yes ? draft : undefined)),
      capture.before.pixels,
      capture.window?.box,
      Promise.resolve({ popup: 'opened' }),
    );
  }

  /** A hover that opened a menu drawn by a web page, if there was one. */
  pageHover(
    stateAt: DesktopState,
    place: WindowAtPoint,
    opener: Promise<(ElementSnapshot & { point: Point }) | undefined>,
  ): void {
    const at = this.desktop.clock.date().toISOString();
    const draft = opener
      .catch(() => undefined)
      .then(async (snapshot): Promise<FrameDraft | undefined> => {
        if (!snapshot) return undefined;
        const [evidence, window] = await Promise.all([
          this.#target(stateAt, place, Promise.resolve(snapshot), snapshot.point),
          this.#describe(place.window),
        ]);
        return {
          at,
          window,
          ...evidence,
          event: { type: 'hover', point: relativeTo(snapshot.point, place.window?.box ?? ORIGIN), modifiers: [] },
        };
      });
    this.writer.add(draft, stateAt.pixels, place.window?.box, Promise.resolve({}));
  }

  /** What the person marked. It is no input, so it has no effect. */
  async mark(
    stateAt: DesktopState,
    place: WindowAtPoint,
    snapshot: Promise<ElementSnapshot | undefined>,
    event: Extract<FrameEvent, { type: 'mark' | 'shown' }>,
  ): Promise<FrameDraft> {
    const at = this.desktop.clock.date().toISOString();
    const draft = Promise.all([
      event.type === 'mark' && this.#target(stateAt, place, snapshot, event.point),
      this.#describe(place.window),
    ]).then(([evidence, window]) => ({
      at,
      window,
      ...evidence,
      event: event.type === 'mark' ? { ...event, point: relativeTo(event.point, window?.box ?? ORIGIN) } : event,
    }));
    this.writer.add(draft, stateAt.pixels, place.window?.box);
    return draft;
  }

  windowChange(window: WindowInfo): void {
    const at = this.desktop.clock.date().toISOString();
    const draft = this.#describe(window).then(
      (described): FrameDraft => ({ at, event: { type: 'window' }, window: described }),
    );
    this.writer.add(draft, this.history.stateAt().pixels, window.box);
  }

  close(): void {
    this.#endTyping(this.history.stateAt());
  }

  async #describe(window: WindowInfo | undefined): Promise<FrameWindow | undefined> {
    return window && this.evidence.describe(window);
  }

  async #pointed(
    capture: GestureCapture,
    gesture: Extract<FrameEvent, { point: Point }>,
    start: GestureStart,
  ): Promise<FrameDraft> {
    const origin = capture.window?.box ?? ORIGIN;
    const event = {
      ...gesture,
      point: relativeTo(gesture.point, origin),
      ...('to' in gesture && { to: relativeTo(gesture.to, origin) }),
    };
    const snapshot =
      gesture.type === 'scroll'
        ? capture.snapshot.then(paneOf).catch(() => undefined)
        : capture.snapshot.then((it) => chosenOption(it, capture.popup)).catch(() => undefined);
    const [evidence, window, drop] = await Promise.all([
      this.#target(capture.before, capture, snapshot, gesture.point),
      start.window,
      gesture.type === 'drag' ? this.#drop : undefined,
    ]);
    return {
      at: capture.at,
      event,
      window,
      ...evidence,
      drop,
      popup: capture.popup?.box,
      focus: await focusOf(capture.focus),
    };
  }

  async #target(
    stateAt: DesktopState,
    { window, popup }: WindowAtPoint,
    seen: Promise<ElementSnapshot | undefined>,
    point: Point,
  ): Promise<
    Pick<FrameDraft, 'target' | 'row' | 'shared' | 'heading' | 'rowUnread' | 'readLate' | 'unproved' | 'surface'>
  > {
    const snapshot = await seen;
    const surface = (popup ?? window)?.box;
    if (!window || !surface || !contains(surface, point)) return {};
    const whole = snapshot?.box ?? patchAround(point);
    const box = [surface, stateAt.pixels.box].reduce<Box | undefined>(
      (rest, clip) => rest && intersect(rest, clip),
      whole,
    );
    if (!box) return {};
    const [image, { target: apart, row, shared, heading, unread, unproved } = {}] = await Promise.all([
      this.writer.image(beforeHover(stateAt, box), box),
      snapshot?.surroundings,
    ]);
    const readLate = (snapshot && snapshot.readAt > stateAt.time) || undefined;
    const isCertain = snapshot && !unread && !readLate && contains(box, point);
    const fraction = (offset: number, size: number) =>
      Number(Math.min(1, Math.max(0, (offset + 0.5) / size)).toFixed(4));
    const within = { x: fraction(point.x - box.x, box.width), y: fraction(point.y - box.y, box.height) };
    return {
      target: {
        ...snapshot?.target,
        ...apart,
        popup: popup && true,
        image,
        box: relativeTo(box, window.box),
        point: within,
      },
      row,
      shared,
      heading,
      rowUnread: unread,
      readLate,
      unproved,
      surface: isCertain ? undefined : await storeSurface(this.writer, stateAt, surface, box),
    };
  }

  async #keyed(
    capture: GestureCapture,
    gesture: Extract<Gesture, { type: 'text' | 'key' }>,
    start: GestureStart,
  ): Promise<FrameDraft> {
    if (gesture.type === 'text') {
      this.#typing ??= new TypingRun(this.desktop, this.history, capture);
      this.#typing.add(gesture.text);
    }
    const typing = this.#typing;
    const [snapshot, window, terminal] = await Promise.all([capture.snapshot, start.window, start.terminal]);
    const frame = { at: capture.at, window, focus: await focusOf(snapshot, terminal) };
    if (gesture.type === 'key') return { ...frame, event: gesture };
    const told = terminal ? yesIf(terminal.hidden === true) : await fieldHides(snapshot, gesture.text);
    const hidden = told === 'unknown' ? await typing?.isHidden() : told;
    if (hidden === 'no') return { ...frame, event: gesture };
    return { ...frame, event: { type: 'secret', unsure: hidden !== 'yes' || undefined } };
  }

  #endTyping({ pixels }: DesktopState): void {
    this.#typing?.end(pixels);
    this.#typing = undefined;
  }
}

async function focusOf(snapshot: ElementSnapshot | undefined, terminal?: Target): Promise<FrameDraft['focus']> {
  if (!snapshot && !terminal) return undefined;
  return {
    element: { ...snapshot?.target, ...(await snapshot?.surroundings)?.target, ...terminal },
    siblings: snapshot?.siblings ?? [],
    chosen: snapshot?.chosen,
    empty: (snapshot?.target.oneLine && snapshot.value === '') || undefined,
  };
}
