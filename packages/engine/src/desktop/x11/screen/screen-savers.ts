// Asks the screen savers on the session bus whether they are active. Some lockers have no window to recognize: GNOME
// and KDE draw the lock screen themselves, and light-locker switches to another console.

import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../failure.ts';
import { CannotTell } from '../../../observation.ts';
import { BUS_DAEMON, connectBus, type DbusConnection, isRefusal } from '../../dbus.ts';
import { logindSaysUnlocked } from './login-session.ts';

const SAVER_NAME = /^org\.(freedesktop|gnome|xfce|mate|cinnamon)\.ScreenSaver$/;
const GNOME_SAVER = 'org.gnome.ScreenSaver';
const ANSWER_MS = 500;
const WAKING_MS = 2000;
const ASK_AGAIN_MS = 50;

function silence(error: unknown): never {
  throw new CannotTell(`a screen saver does not say whether it is active (${messageOf(error)})`);
}

/** The screen savers on the session bus. */
export class ScreenSavers {
  private bus?: Promise<DbusConnection | undefined>;

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  /**
   * The name of one that locks the screen. GNOME's is also active while the screen is only blank, and holds the
   * keyboard then too, so it is woken with `wake`. Its `SetActive(false)` is no way to do that: it would undo a lock.
   */
  async locking(wake: () => Promise<void>): Promise<string | undefined> {
    let name = await this.active();
    if (name !== GNOME_SAVER || !(await logindSaysUnlocked(this.env))) return name;
    await wake();
    for (const deadline = performance.now() + WAKING_MS; name && performance.now() < deadline; ) {
      await sleep(ASK_AGAIN_MS);
      name = await this.active();
    }
    return name;
  }

  /** The name of one that says it is active. */
  private async active(): Promise<string | undefined> {
    const address = this.env.DBUS_SESSION_BUS_ADDRESS;
    if (!address) return undefined;
    this.bus ??= connectBus(address).catch(() => undefined);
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
