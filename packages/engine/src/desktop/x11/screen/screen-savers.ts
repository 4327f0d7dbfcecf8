// Asks the screen savers on the session bus whether they are active. Some lockers have no window to recognize: GNOME
// and KDE draw the lock screen themselves, and light-locker switches to another console.

import { messageOf } from '../../../failure.ts';
import { CannotTell } from '../../../observation.ts';
import { BUS_DAEMON, connectBus, type DbusConnection, isRefusal } from '../../dbus.ts';

const SAVER_NAME = /^org\.(freedesktop|gnome|xfce|mate|cinnamon)\.ScreenSaver$/;
const ANSWER_MS = 500;

function silence(error: unknown): never {
  throw new CannotTell(`a screen saver does not say whether it is active (${messageOf(error)})`);
}

/** The screen savers on the session bus. */
export class ScreenSavers {
  private bus?: Promise<DbusConnection | undefined>;

  constructor(private readonly address: string | undefined) {}

  /** The name of one that says it is active. */
  async active(): Promise<string | undefined> {
    if (!this.address) return undefined;
    this.bus ??= connectBus(this.address).catch(() => undefined);
    const bus = await this.bus;
    if (!bus || bus.closed) {
      this.bus = undefined;
      return undefined;
    }
    const [names] = await bus.call({ ...BUS_DAEMON, member: 'ListNames' }).catch(silence);
    const ask = async (name: string) => {
      const call = { destination: name, path: `/${name.replaceAll('.', '/')}`, interface: name, member: 'GetActive' };
      const [active] = await bus
        .call(call, ANSWER_MS)
        .catch((error: unknown) => (isRefusal(error) ? [] : silence(error)));
      return active === true ? name : undefined;
    };
    return (await Promise.all((names as string[]).filter((it) => SAVER_NAME.test(it)).map(ask))).find(Boolean);
  }

  async close(): Promise<void> {
    (await this.bus)?.close();
  }
}
