// A Qt menu or completion list grabs "the" keyboard and pointer: it would swallow the person's keys and ignore the
// agent's. While only the agent works in a Qt app, the server is told to take that to mean the agent's pair.
// Other toolkits would read their keymap from that pair too, so they are left alone.

import { loadedToolkitOf } from '../apps/libraries.ts';
import type { WindowInfo } from '../ports/display.ts';
import { CORE, type Device, type Devices } from './devices.ts';

export class Lending {
  private current?: { pid?: number; window: number; lent: boolean };

  constructor(
    private readonly devices: Devices,
    private readonly pair: Device,
  ) {}

  /** Lends the pair to this window's app, and takes it back from any other. */
  to(window: WindowInfo | undefined): void {
    const { current, devices } = this;
    if (current && window && current.pid === window.pid) {
      // A dialog may be gone by the time that the pair is taken back.
      if (!window.transientFor) current.window = window.id;
      return;
    }
    if (current?.lent) devices.assign(current.window, CORE.pointer);
    const lent = loadedToolkitOf(window?.pid) === 'qt';
    this.current = window && { pid: window.pid, window: window.transientFor ?? window.id, lent };
    if (window && lent) devices.assign(window.id, this.pair.id);
  }
}
