// Installs Reprise's extension for this user.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import metadata from '@reprise/gnome-extension/metadata' with { type: 'json' };
import { bundled } from '../../bundled.ts';
import { connectBus } from '../dbus.ts';

const SOURCE = bundled('gnome-extension');

/** The major versions of GNOME Shell that the extension was tested with. The Shell loads it in no other. */
export const TESTED_SHELLS = metadata['shell-version'];

export const extensionFolder = (env: NodeJS.ProcessEnv): string =>
  join(env.XDG_DATA_HOME || join(env.HOME ?? homedir(), '.local/share'), 'gnome-shell/extensions', metadata.uuid);

/** The version of the session's GNOME Shell, or `undefined` in another desktop. */
export async function shellVersion(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const bus = await connectBus(env.DBUS_SESSION_BUS_ADDRESS ?? '').catch(() => undefined);
  const property = { interface: 'org.freedesktop.DBus.Properties', member: 'Get', signature: 'ss' };
  const shell = { destination: 'org.gnome.Shell', path: '/org/gnome/Shell', body: ['org.gnome.Shell', 'ShellVersion'] };
  const [version] = (await bus?.call({ ...property, ...shell }).catch(() => undefined)) ?? [];
  bus?.close();
  return (version as { value: string } | undefined)?.value;
}

/** `gnome-extensions enable` knows only what the Shell found at login, so the Shell's settings are used directly. */
async function gsettings(env: NodeJS.ProcessEnv, verb: 'get' | 'set', ...words: string[]): Promise<string> {
  return (await promisify(execFile)('gsettings', [verb, 'org.gnome.shell', ...words], { env })).stdout.trim();
}

/** Each entry keeps its quotes, so that it can be written back as it is. */
const listSetting = async (env: NodeJS.ProcessEnv, key: string): Promise<string[]> =>
  (await gsettings(env, 'get', key)).match(/'(?:\\.|[^'])*'|"(?:\\.|[^"])*"/g) ?? [];

const ENTRY = `'${metadata.uuid}'`;

export interface Installation {
  /** The files are those of this version of Reprise. */
  current: boolean;
  enabled: boolean;
  /** The person has switched off all extensions of their own. */
  allSwitchedOff: boolean;
}

export async function installation(env: NodeJS.ProcessEnv): Promise<Installation> {
  const isCurrent = (name: string) => {
    const installed = join(extensionFolder(env), name);
    return existsSync(installed) && readFileSync(installed).equals(readFileSync(join(SOURCE, name)));
  };
  const [enabled, disabled, switchedOff] = await Promise.all([
    listSetting(env, 'enabled-extensions'),
    listSetting(env, 'disabled-extensions'),
    gsettings(env, 'get', 'disable-user-extensions'),
  ]);
  return {
    current: readdirSync(SOURCE).every(isCurrent),
    enabled: enabled.includes(ENTRY) && !disabled.includes(ENTRY),
    allSwitchedOff: switchedOff === 'true',
  };
}

/** Copies the extension and enables it. The Shell loads new code only at the next login. */
export async function installExtension(env: NodeJS.ProcessEnv): Promise<void> {
  cpSync(SOURCE, extensionFolder(env), { recursive: true });
  for (const [key, added] of [['disabled-extensions'], ['enabled-extensions', ENTRY]] as const) {
    const others = (await listSetting(env, key)).filter((entry) => entry !== ENTRY);
    await gsettings(env, 'set', key, `[${[...others, ...(added ? [added] : [])].join(', ')}]`);
  }
}
