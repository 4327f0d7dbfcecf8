import { connectBus, type DbusConnection } from '../../dbus.ts';

const SYSTEM_BUS = 'unix:path=/run/dbus/system_bus_socket';
const ANSWER_MS = 500;

/** Whether logind says that the user's session is not locked. Where it cannot be asked, it does not say so. */
export async function logindSaysUnlocked(env: NodeJS.ProcessEnv): Promise<boolean> {
  let bus: DbusConnection | undefined;
  try {
    bus = await connectBus(env.DBUS_SYSTEM_BUS_ADDRESS ?? SYSTEM_BUS);
    const [hint] = await bus.call(
      {
        destination: 'org.freedesktop.login1',
        // The caller's session or, for a service that has none, its user's graphical one.
        path: '/org/freedesktop/login1/session/auto',
        interface: 'org.freedesktop.DBus.Properties',
        member: 'Get',
        signature: 'ss',
        body: ['org.freedesktop.login1.Session', 'LockedHint'],
      },
      ANSWER_MS,
    );
    return (hint as { value: unknown }).value === false;
  } catch {
    return false;
  } finally {
    bus?.close();
  }
}
