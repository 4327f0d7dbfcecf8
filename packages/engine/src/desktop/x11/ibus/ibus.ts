// Connects to the input method ibus, which has a D-Bus of its own.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectBus, type DbusConnection } from '../../dbus.ts';

export const IBUS = {
  destination: 'org.freedesktop.IBus',
  path: '/org/freedesktop/IBus',
  interface: 'org.freedesktop.IBus',
};
export const IBUS_MS = 5000;

export interface Ibus {
  bus: DbusConnection;
  pid?: number;
}

/** ibus writes its address to a file that is named after the display. The file outlives ibus, so its pid is checked. */
function findDaemon(env: NodeJS.ProcessEnv): { address?: string; pid?: number } {
  if (env.IBUS_ADDRESS) return { address: env.IBUS_ADDRESS };
  const dir = join(env.XDG_CONFIG_HOME || join(env.HOME ?? '/', '.config'), 'ibus/bus');
  const [, host, number] = env.DISPLAY?.match(/^(.*):(\d+)/) ?? [];
  try {
    for (const name of readdirSync(dir).filter((it) => it.endsWith(`-${host || 'unix'}-${number}`))) {
      const text = readFileSync(join(dir, name), 'utf8');
      const pid = Number(text.match(/^IBUS_DAEMON_PID=(\d+)/m)?.[1]);
      if (existsSync(`/proc/${pid}`)) return { address: text.match(/^IBUS_ADDRESS=(.+)/m)?.[1], pid };
    }
  } catch {
    // ibus has never run here.
  }
  return {};
}

/** `undefined` where ibus does not run. */
export async function connectIbus(env: NodeJS.ProcessEnv): Promise<Ibus | undefined> {
  const { address, pid } = findDaemon(env);
  const bus = address && (await connectBus(address).catch(() => undefined));
  return bus ? { bus, pid } : undefined;
}

/** The third field of a serialized ibus object: the name of an engine, or the content of a text. */
export const stringField = (variant: unknown): string => String((variant as { value: unknown[] }).value[2]);

/** Whether the engine turns keys into other text. One named `xkb:…` is only a keyboard layout. */
export const composes = (engine: string | undefined): boolean => engine !== undefined && !engine.startsWith('xkb:');

export const engineOf = ({ bus }: Ibus): Promise<string | undefined> =>
  bus.call({ ...IBUS, member: 'GetGlobalEngine' }).then(
    ([engine]) => stringField(engine),
    () => undefined,
  );
