// A Qt menu or completion list grabs its client's default keyboard and pointer, so it would swallow the person's keys
// and ignore the agent's. While only the agent works in a Qt app, that app's default is therefore set to the agent's
// pair. Other toolkits would also read their keymap from that pair, so they are left alone.

import { keyboardQuirkOf } from '../../apps/libraries.ts';
import type { WindowInfo } from '../../ports/display.ts';
import { CORE, type Device, type Devices } from '../server/devices.ts';

export class GrabAssignment {
  private current?: { pid?: number; window: number; assigned: boolean };

  constructor(
    private readonly devices: Devices,
    private readonly pair: Device,
  ) {}

  /** Makes the agent's pair the default of this window's app, and resets the app that had it before. */
  assignFor(window: WindowInfo | undefined): void {
    const { current, devices } = this;
    if (current && window && current.pid === window.pid) {
      // Remember a main window for the reset, because a dialog may have closed by then.
      if (!window.transientFor) current.window = window.id;
      return;
    }
    if (current?.assigned) devices.assign(current.window, CORE.pointer);
    const assigned = keyboardQuirkOf(window?.pid) === 'grabsDefault';
    this.current = window && { pid: window.pid, window: window.transientFor ?? window.id, assigned };
    if (window && assigned) devices.assign(window.id, this.pair.id);
  }
}
