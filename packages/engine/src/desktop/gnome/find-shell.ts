import { readdir } from 'node:fs/promises';
import { folderName } from '@reprise/gnome-extension/protocol';
import { messageOf } from '../../failure.ts';
import { connectToShell } from './connection.ts';

/**
 * The variables of the session in which the extension answers, or why none does. The Shell's own process does not show
 * its WAYLAND_DISPLAY, so the extension's folders in the runtime folder are tried too.
 */
export async function findShell(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv | string> {
  const prefix = folderName('');
  const folders = env.WAYLAND_DISPLAY ? [] : await readdir(env.XDG_RUNTIME_DIR ?? '').catch(() => []);
  const names = folders.filter((it) => it.startsWith(prefix)).map((it) => it.slice(prefix.length));
  let reason = '';
  for (const WAYLAND_DISPLAY of names.length ? names : [env.WAYLAND_DISPLAY]) {
    try {
      const { shell, greeting } = await connectToShell({ ...env, WAYLAND_DISPLAY });
      await shell.close();
      return greeting.variables;
    } catch (error) {
      reason = messageOf(error);
    }
  }
  return reason;
}
