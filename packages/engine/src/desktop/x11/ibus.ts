// The bus of ibus, which is apart from the session's.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectBus, type DbusConnection } from '../dbus.ts';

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

/** ibus leaves its address in a file that is named after the display, and leaves the file when it dies. */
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

/** A string field of one of ibus's objects. The third is an engine's name, and a text's content. */
export const thirdField = (variant: unknown): string => String((variant as { value: unknown[] }).value[2]);

/** An engine that is a mere keyboard layout composes nothing. */
export const composes = (engine: string | undefined): boolean => engine !== undefined && !engine.startsWith('xkb:');

export const engineOf = ({ bus }: Ibus): Promise<string | undefined> =>
  bus.call({ ...IBUS, member: 'GetGlobalEngine' }).then(
    ([engine]) => thirdField(engine),
    () => undefined,
  );
