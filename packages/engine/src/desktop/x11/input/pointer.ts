// Moves, clicks, drags and scrolls.

import type { Button, Direction, Point } from '@reprise/schema';
import { Progress } from '../../../progress.ts';
import type { DragDevice, LastPress } from '../../pointer-gestures.ts';
import { CLICK_GAP_MS, drag } from '../../pointer-gestures.ts';
import type { Connection } from '../server/connection.ts';
import type { Pinger } from '../windows/ping.ts';
import type { WindowModel } from '../windows/window-model.ts';
import { BUTTONS, WHEEL, type XtestSender } from './xtest.ts';

const UNFREEZE_MS = 1000;

async function doubleClickMs(connection: Connection): Promise<number> {
  const name = 'Net/DoubleClickTime';
  const selection = await connection.atom('_XSETTINGS_S0');
  const owner = await connection.ask<number>((done) => connection.x.GetSelectionOwner(selection, done));
  const settings = owner ? (await connection.property(owner, '_XSETTINGS_SETTINGS'))?.data : undefined;
  const at = settings?.indexOf(name) ?? -1;
  // The name is padded to 20 bytes, and a serial number precedes the value.
  return settings && at >= 0 ? settings.readInt32LE(at + 24) : 0;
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

  waitOutDoubleClick(progress: Progress, at: Point, button: Button): Promise<void> {
    const press = { at, button, window: this.model.at(at)?.id };
    return this.lastPress.waitOutDoubleClick(progress, press, () => doubleClickMs(this.sender.connection));
  }

  async click(at: Point, button: Button, count: number): Promise<void> {
    const window = this.model.at(at)?.id;
    this.sender.move(at);
    for (let i = 0; i < count; i++) {
      if (i > 0)
        await this.waitUntilReleased(BUTTONS[button]).then(() => new Progress(CLICK_GAP_MS).sleep(CLICK_GAP_MS));
      this.sender.button(BUTTONS[button], true);
      this.sender.button(BUTTONS[button], false);
    }
    await this.waitUntilReleased(BUTTONS[button]);
    this.lastPress.remember({ at, button, window });
  }

  async button(button: Button, down: boolean): Promise<void> {
    this.sender.button(BUTTONS[button], down);
    if (!down) return this.waitUntilReleased(BUTTONS[button]);
    const at = await this.position();
    this.lastPress.remember({ at, button, window: this.model.at(at)?.id });
  }

  drag(progress: Progress, from: Point, to: Point, button: Button): Promise<void> {
    const device: DragDevice = {
      at: (point) => this.model.at(point),
      ping: (soon, id) => this.pinger.ping(soon, id),
      move: (point) => this.move(point),
      pressAt: (point) => {
        this.sender.move(point);
        return this.button(button, true);
      },
      release: () => this.button(button, false),
    };
    return drag(progress, device, from, to);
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
