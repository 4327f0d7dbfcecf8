// Chromium, and so every Electron app, takes keys only from the newest master keyboard, so adding an agent's would make
// it ignore the person. The keys that it drops are therefore sent to it again as core events, which it takes from
// anyone. Each agent resends its own, and the agent with the newest keyboard also resends the person's.
import PQueue from 'p-queue';

import { keyboardQuirkOf } from '../../apps/libraries.ts';
import type { Unsubscribe } from '../../ports/display.ts';
import { type Connection, pack } from '../server/connection.ts';
import { CORE, type Devices, GENERIC_EVENT, XI_EVENT } from '../server/devices.ts';
import type { WindowModel } from '../windows/window-model.ts';

const MASTER_KEYBOARD = 2;
const REMOVED = 2;
const DEVICE_INFO = { first: 32, size: 12 };

export class KeyRelay {
  /** The keyboard of this connection's pair, once there is one. */
  keyboard?: number;
  private newest = CORE.keyboard;
  private known = new Set<number>();
  private readonly subscribing = new PQueue();
  private readonly stops: Unsubscribe[];

  /** Create this before the pair, so that none of the person's keys is lost in between. */
  constructor(
    private readonly connection: Connection,
    private readonly devices: Devices,
    private readonly model: WindowModel,
  ) {
    devices.listen(connection.root, XI_EVENT.hierarchyChanged);
    this.stops = [
      model.onChange(() => this.followWindows()),
      connection.onEvent((type, event) => type === GENERIC_EVENT && this.onDeviceEvent(event)),
    ];
    this.followWindows();
  }

  /** Resolves when it listens on every window that the model has. */
  async ready(): Promise<void> {
    await this.subscribing.onIdle();
  }

  close(): void {
    for (const stop of this.stops) stop();
  }

  private followWindows(): void {
    const windows = this.model.all().filter(({ kind }) => kind === 'normal' || kind === 'dialog');
    const fresh = windows.filter(({ id, pid }) => !this.known.has(id) && keyboardQuirkOf(pid) === 'hearsNewest');
    this.known = new Set(windows.map(({ id }) => id));
    const listen = async ({ id }: { id: number }) => {
      // Chromium's file choosers are GTK windows, which take keys from every keyboard. Only they have this property.
      if (await this.connection.property(id, 'WM_CLIENT_LEADER')) return;
      this.devices.listen(id, XI_EVENT.keyPress, XI_EVENT.keyRelease);
    };
    void Promise.allSettled(fresh.map((window) => this.subscribing.add(() => listen(window))));
  }

  private onDeviceEvent(event: Buffer): void {
    const [type, device] = [event.readUInt16LE(8), event.readUInt16LE(10)];
    if (type === XI_EVENT.hierarchyChanged) {
      for (let i = 0; i < event.readUInt16LE(20); i++) {
        const info = event.subarray(DEVICE_INFO.first + DEVICE_INFO.size * i);
        if (info.readUInt8(4) === MASTER_KEYBOARD && !(info.readUInt32LE(8) & REMOVED))
          this.newest = info.readUInt16LE(0);
      }
    }
    if (type !== XI_EVENT.keyPress && type !== XI_EVENT.keyRelease) return;
    if (device !== (this.newest === this.keyboard ? CORE.keyboard : this.keyboard)) return;
    const [time = 0, keycode = 0, root = 0, window = 0] = [12, 16, 20, 24].map((at) => event.readUInt32LE(at));
    const position = [34, 38, 42, 46].map((at) => event.readInt16LE(at));
    const state = event.readUInt8(72) | (event.readUInt8(79) << 13);
    this.connection.x.SendEvent(
      window,
      0,
      0,
      pack('bbwllllwwwwwbb', type, keycode, 0, time, root, window, 0, ...position, state, 1),
    );
  }
}
