// Groups single input events into what a person means by them: a double click, a drag, a burst of text.

import type { Button, Direction, Modifier, Point } from '@reprise/schema';
import type { Clock, Timer } from '../clock.ts';
import type { InputEvent } from '../desktop/ports/display.ts';
import { distance } from '../geometry.ts';

type Pointed = { point: Point; modifiers: Modifier[] };

/** Points are on the screen. */
export type Gesture =
  | ({ type: 'click'; button: Button; count: number } & Pointed)
  | ({ type: 'drag'; button: Button; to: Point } & Pointed)
  | ({ type: 'scroll'; direction: Direction; amount: number } & Pointed)
  | { type: 'text'; text: string }
  | { type: 'key'; keys: string };

export interface GestureListener {
  /** The first event of a gesture has come. The one before it has been finished. */
  began(event: InputEvent, soFar: Gesture): void;
  /** A later event belongs to it. */
  continued(event: InputEvent, soFar: Gesture): void;
  finished(gesture: Gesture): void;
}

const BURST_GAP_MS = 300;
const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PIXELS = 5;
const DRAG_PIXELS = 8;

export class Gestures {
  #open?: { gesture: Gesture; time: number; held: boolean };
  #timer?: Timer;

  constructor(
    private readonly clock: Clock,
    private readonly listener: GestureListener,
  ) {}

  feed(event: InputEvent): void {
    if (event.type === 'motion') return;
    const open = this.#open;
    const longer = open && extend(open.gesture, event, event.time - open.time, open.held);
    if (event.type === 'button' && !event.down && !longer) return;
    const gesture = longer ?? start(event);
    if (longer) this.listener.continued(event, longer);
    else {
      this.flush();
      this.listener.began(event, gesture);
    }
    const held = event.type === 'button' && event.down;
    // A double click is timed from press to press.
    this.#open = { gesture, held, time: open && event.type === 'button' && !held ? open.time : event.time };
    this.#timer?.cancel();
    if (gesture.type === 'key' || gesture.type === 'drag') this.flush();
    // Events that were waiting while this process was busy are read before the gesture is given up.
    else if (!held) this.#flushAfter(gesture.type === 'click' ? DOUBLE_CLICK_MS : BURST_GAP_MS);
  }

  flush(): void {
    const open = this.#open;
    this.#timer?.cancel();
    this.#open = undefined;
    if (open) this.listener.finished(open.gesture);
  }

  #flushAfter(ms: number): void {
    const open = this.#open;
    this.#timer = this.clock.after(ms, () => setImmediate(() => this.#open === open && this.flush()));
  }
}

function start(event: Exclude<InputEvent, { type: 'motion' }>): Gesture {
  const { point, modifiers } = event;
  switch (event.type) {
    case 'button':
      return { type: 'click', point, modifiers, button: event.button, count: 1 };
    case 'wheel':
      return { type: 'scroll', point, modifiers, direction: event.direction, amount: 1 };
    case 'text':
      return { type: 'text', text: event.text };
    case 'key':
      return { type: 'key', keys: event.keys };
  }
}

/** The gesture with the event added, if the event belongs to it. */
function extend(gesture: Gesture, event: InputEvent, gapMs: number, held: boolean): Gesture | undefined {
  if (gesture.type === 'text' && event.type === 'text') {
    // Spaces that come first may press a button, so they stand apart from what follows.
    if (/^ +$/.test(gesture.text) && event.text !== ' ') return undefined;
    return gapMs <= BURST_GAP_MS ? { ...gesture, text: gesture.text + event.text } : undefined;
  }
  if (gesture.type === 'scroll' && event.type === 'wheel') {
    const same = gesture.direction === event.direction && gesture.modifiers.join() === event.modifiers.join();
    return same && gapMs <= BURST_GAP_MS ? { ...gesture, amount: gesture.amount + 1 } : undefined;
  }
  if (gesture.type !== 'click' || event.type !== 'button' || gesture.button !== event.button) return undefined;
  const { point, button, count } = gesture;
  if (event.down) {
    const again = gapMs <= DOUBLE_CLICK_MS && distance(point, event.point) <= DOUBLE_CLICK_PIXELS && count < 3;
    return again ? { ...gesture, count: count + 1 } : undefined;
  }
  if (!held) return undefined;
  // What a drop does depends on the modifiers at its end.
  return distance(point, event.point) > DRAG_PIXELS && count === 1
    ? { type: 'drag', point, button, to: event.point, modifiers: event.modifiers }
    : gesture;
}
