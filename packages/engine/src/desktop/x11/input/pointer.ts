// Moves, clicks, drags and scrolls.
import type { Button, Direction, Point } from '@reprise/schema';
import { distance } from '../../../geometry.ts';
import { Progress } from '../../../progress.ts';
import type { Connection } from '../server/connection.ts';
import type { Pinger } from '../windows/ping.ts';
import type { WindowModel } from '../windows/window-model.ts';
import { BUTTONS, WHEEL, type XtestSender } from './xtest.ts';

/** Chromium and Tk take two clicks within this time for a double click. GTK and Qt follow the desktop's setting. */
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 10;
const REPEAT_MS = 3;
const UNFREEZE_MS = 1000;
const FRAME_MS = 17;
const DRAG_STEPS = 6;
const DRAG_THRESHOLD = 24;
const APP_MS = 1000;

/**
 * The last press of a pointer. For the shared pointer it is kept by the display, because the next input can still make
 * a double click of it.
 */
export interface LastPress {
  last?: { at: Point; button: Button; time: number; window?: number };
}

async function doubleClickMs(connection: Connection): Promise<number> {
  const name = 'Net/DoubleClickTime';
  const selection = await connection.atom('_XSETTINGS_S0');
  const owner = await connection.ask<number>((done) => connection.x.GetSelectionOwner(selection, done));
  const settings = owner ? (await connection.property(owner, '_XSETTINGS_SETTINGS'))?.data : undefined;
  const at = settings?.indexOf(name) ?? -1;
  // The name is padded to 20 bytes, and a serial number precedes the value.
  return Math.max(DOUBLE_CLICK_MS, settings && at >= 0 ? Math.min(2000, settings.readInt32LE(at + 24)) : 0);
}

export class Pointer {
  constructor(
    private readonly sender: XtestSender,
    private readonly model: WindowModel,
    private readonly pinger: Pinger,
    private readonly lastPress: LastPress,
  ) {}

  async position(): Promise<Point> {
    const { rootX, rootY } = await this.query();
    return { x: rootX, y: rootY };
  }

  async move(to: Point): Promise<void> {
    this.sender.move(to);
    await this.sender.connection.sync();
  }

  /** Waits if a press here and now would count as the second of a double click. */
  async waitOutDoubleClick(progress: Progress, at: Point, button: Button): Promise<void> {
    const { last } = this.lastPress;
    if (last?.button !== button || distance(last.at, at) > DOUBLE_CLICK_PIXELS) return;
    if (last.window !== this.model.at(at)?.id) return;
    const waitMs = last.time + (await doubleClickMs(this.sender.connection)) + 10 - performance.now();
    if (waitMs > 0) await new Progress(waitMs, progress.signal).sleep(waitMs);
  }

  async click(at: Point, button: Button, count: number): Promise<void> {
    const window = this.model.at(at)?.id;
    this.sender.move(at);
    for (let i = 0; i < count; i++) {
      // Chromium takes two presses with one timestamp for the same event.
      if (i > 0) await this.waitUntilReleased(BUTTONS[button]).then(() => new Progress(REPEAT_MS).sleep(REPEAT_MS));
      this.sender.button(BUTTONS[button], true);
      this.sender.button(BUTTONS[button], false);
    }
    await this.waitUntilReleased(BUTTONS[button]);
    this.lastPress.last = { at, button, time: performance.now(), window };
  }

  async button(button: Button, down: boolean): Promise<void> {
    this.sender.button(BUTTONS[button], down);
    if (!down) return this.waitUntilReleased(BUTTONS[button]);
    const at = await this.position();
    this.lastPress.last = { at, button, time: performance.now(), window: this.model.at(at)?.id };
  }

  /**
   * Moves in steps with pauses, because toolkits sample the pointer once a frame, and the target app needs time to
   * accept the drop.
   */
  async drag(progress: Progress, from: Point, to: Point, button: Button): Promise<void> {
    const [source, target] = [this.model.at(from), this.model.at(to)];
    const along = (part: number) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
    const pace = async (frames: number, ...windows: (typeof source)[]) => {
      await this.sender.connection.sync();
      await new Progress(APP_MS, progress.signal).sleep(frames * FRAME_MS);
      for (const window of windows) if (window) await this.pinger.ping(progress.within(APP_MS), window.id);
    };
    const start = Math.min(0.5, DRAG_THRESHOLD / (distance(from, to) || 1));
    try {
      this.sender.move(from);
      await this.button(button, true);
      await pace(1, source);
      for (const part of [start / 2, start]) {
        this.sender.move(along(part));
        await pace(2, source);
      }
      for (let step = 1; step < DRAG_STEPS; step++) {
        this.sender.move(along(start + ((1 - start) * step) / DRAG_STEPS));
        await pace(1, source);
      }
      for (const point of [along(Math.max(0, 1 - 2 / (distance(from, to) || 1))), to]) {
        this.sender.move(point);
        await pace(3, source, target, source);
      }
    } catch (error) {
      // Release the button at the start, so that nothing is dropped on whatever lies along the way.
      this.sender.move(from);
      throw error;
    } finally {
      await this.button(button, false);
    }
  }

  async scroll(at: Point, direction: Direction, amount: number): Promise<void> {
    this.sender.move(at);
    for (let i = 0; i < amount; i++) {
      this.sender.button(WHEEL[direction], true);
      this.sender.button(WHEEL[direction], false);
    }
    await this.waitUntilReleased(WHEEL[direction]);
  }

  private query() {
    const { connection } = this.sender;
    return connection.ask<{ rootX: number; rootY: number; keyMask: number }>((done) =>
      connection.x.QueryPointer(connection.root, done),
    );
  }

  /**
   * A window manager freezes the pointer after a press while it moves the focus. Keys sent before the release gets
   * through would arrive ahead of the click.
   */
  private async waitUntilReleased(button: number): Promise<void> {
    const deadline = new Progress(UNFREEZE_MS);
    const mask = button <= 5 ? 0x80 << button : 0;
    while ((await this.query()).keyMask & mask && !deadline.expired) await deadline.sleep(1);
  }
}
