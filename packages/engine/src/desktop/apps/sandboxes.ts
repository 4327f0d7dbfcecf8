// Flatpak and Snap apps. The program that such an app runs cannot be started from outside its sandbox.

import { join } from 'node:path';
import { expandHome } from './paths.ts';
import { variableOf } from './process.ts';

/** The name of the launcher of a sandboxed process. */
export function sandboxLauncherOf(pid: number, program: string): string | undefined {
  return variableOf(pid, 'FLATPAK_ID') ?? /^\/snap\/(?!bin\/)([^/]+)\/[^/]+\//.exec(program)?.[1];
}

/** Where such launchers are. These folders are often not on the PATH. */
export const sandboxLauncherFolders = (env: NodeJS.ProcessEnv): string[] => [
  join(env.XDG_DATA_HOME ?? expandHome('~/.local/share', env), 'flatpak/exports/bin'),
  '/var/lib/flatpak/exports/bin',
  '/snap/bin',
];
