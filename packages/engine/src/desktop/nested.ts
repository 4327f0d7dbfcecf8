// What a virtual desktop needs when it is shown in a window, for a person to work in.
import { spawn } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { Failure } from '../failure.ts';
import { commandFor } from './apps/commands.ts';
import { detectSession } from './session.ts';

/** With these, an app uses the nested display and its buses, and not those of the person's session. */
const PASSED_ON =
  /^(DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|XDG_SESSION_TYPE|\w*ACCESSIBILITY\w*)$/;
const REMOVED = [
  'WAYLAND_DISPLAY',
  'GDK_BACKEND',
  'QT_QPA_PLATFORM',
  'MOZ_ENABLE_WAYLAND',
  'AT_SPI_BUS_ADDRESS',
  'NO_AT_BRIDGE',
];

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** The variables of the display that is to show the window. Under Wayland, that is the session's Xwayland. */
export async function hostOfNested(given: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const { env } = await detectSession(given);
  if (env.DISPLAY) return env;
  throw new Failure(
    'desktop_unavailable',
    'A nested desktop needs X11 or Xwayland to show its window, and DISPLAY is not set',
  );
}

/** The desktop has no menu of apps. So this opens a terminal in it, and writes a script that starts any command there. */
export async function offerLaunchers(env: NodeJS.ProcessEnv, script: string): Promise<void> {
  const variables = Object.entries(env).filter(([name]) => PASSED_ON.test(name));
  const words = [
    ...REMOVED.map((name) => `-u ${name}`),
    ...variables.map(([name, value]) => quoted(`${name}=${value}`)),
  ];
  await writeFile(script, `#!/bin/sh\nexec env ${words.join(' ')} "$@"\n`, { mode: 0o700 });
  const [terminal, ...args] = commandFor('terminal', undefined, env) ?? [];
  if (!terminal) return;
  // A terminal that fails to start is no reason to give up the desktop, because the script still works.
  spawn(terminal, args, { env, cwd: env.HOME, detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
