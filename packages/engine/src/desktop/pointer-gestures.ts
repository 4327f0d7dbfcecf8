// The timing of pointer gestures, which toolkits demand of every back end alike.
import type { Button, Point } from '@reprise/schema';
import { distance } from '../geometry.ts';
import { Progress } from '../progress.ts';
import type { WindowInfo, Windows } from './ports/display.ts';

/** Chromium and Tk take two clicks within this time for a double click. GTK and Qt follow the desktop's setting. */
const MIN_DOUBLE_CLICK_MS = 500;
const MAX_DOUBLE_CLICK_MS = 2000;
const DOUBLE_CLICK_PIXELS = 10;
const FRAME_MS = 17;
const DRAG_STEPS = 6;
const DRAG_THRESHOLD = 24;
const APP_MS = 1000;

/** The pause between the clicks of a double click. Chromium takes two presses with one timestamp for the same event. */
export const CLICK_GAP_MS = 3;

interface Press {
  at: Point;
  button: Button;
  window?: number;
}

/** The last press of a pointer. The shared pointer's is kept by the display, because it outlasts the input that made it. */
export class LastPress {
  #last?: Press & { time: number };

  remember(press: Press): void {
    this.#last = { ...press, time: performance.now() };
  }

  /** Waits if this press, made now, would count as the second of a double click. */
  async waitOutDoubleClick(progress: Progress, press: Press, settingMs: () => number | Promise<number>): Promise<void> {
    const last = this.#last;
    if (last?.button !== press.button || last.window !== press.window) return;
    if (distance(last.at, press.at) > DOUBLE_CLICK_PIXELS) return;
    const limitMs = Math.max(MIN_DOUBLE_CLICK_MS, Math.min(MAX_DOUBLE_CLICK_MS, await settingMs()));
    const waitMs = last.time + limitMs + 10 - performance.now();
    if (waitMs > 0) await new Progress(waitMs, progress.signal).sleep(waitMs);
  }
}

export interface DragDevice extends Pick<Windows, 'at' | 'ping'> {
  move(to: Point): Promise<void>;
  /** Moves there and presses in one step, so that the person's mouse cannot get in between. */
  pressAt(point: Point): Promise<void>;
  release(): Promise<void>;
  /** How often the pointer comes onto the last point before the release. Once by default. */
  approaches?: number;
}

/** Moves in steps with pauses, because toolkits sample the pointer once a frame, and the target needs time to accept. */
export async function drag(progress: Progress, device: DragDevice, from: Point, to: Point): Promise<void> {
  const [source, target] = [device.at(from), device.at(to)];
  const length = distance(from, to) || 1;
  const along = (part: number) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
  const pause = async (frames: number, ...windows: (WindowInfo | undefined)[]) => {
    await new Progress(APP_MS, progress.signal).sleep(frames * FRAME_MS);
    for (const window of windows) if (window) await device.ping(progress.within(APP_MS), window.id);
  };
  const start = Math.min(0.5, DRAG_THRESHOLD / length);
  try {
    await device.pressAt(from);
    await pause(1, source);
    for (const part of [start / 2, start]) {
      await device.move(along(part));
      await pause(2, source);
    }
    for (let step = 1; step < DRAG_STEPS; step++) {
      await device.move(along(start + ((1 - start) * step) / DRAG_STEPS));
      await pause(1, source);
    }
    const approach = [along(Math.max(0, 1 - 2 / length)), to];
    for (const point of Array.from({ length: device.approaches ?? 1 }, () => approach).flat()) {
      await device.move(point);
      await pause(3, source, target, source);
    }
  } catch (error) {
    // Release the button at the start, so that nothing is dropped on whatever lies along the way.
    await device.move(from);
    throw error;
  } finally {
    await device.release();
  }
}
