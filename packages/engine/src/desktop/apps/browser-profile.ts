// Where a browser that Reprise starts keeps its profile.
import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { onPath } from './commands.ts';
import { expandHome } from './paths.ts';

const SNAP_LAUNCHER = /\/snap\/bin\/([\w-]+)/;
const LONGEST_WRAPPER_BYTES = 20_000;

/** The snap that a command starts. Ubuntu's `firefox` and `chromium-browser` are scripts that call a snap's launcher. */
function snapOf(program: string, env: NodeJS.ProcessEnv): string | undefined {
  const path = onPath(program, env);
  if (!path) return undefined;
  const script = () => (statSync(path).size <= LONGEST_WRAPPER_BYTES ? readFileSync(path, 'utf8') : '');
  return (SNAP_LAUNCHER.exec(path) ?? SNAP_LAUNCHER.exec(script()))?.[1];
}

/** A snap may not use the hidden folders at the top of the home, so its profile goes in its own folder. */
export function browserProfileFolder(program: string, env: NodeJS.ProcessEnv): string {
  const snap = snapOf(program, env);
  const data = snap ? expandHome(`~/snap/${snap}/common`, env) : env.XDG_DATA_HOME;
  return join(data ?? expandHome('~/.local/share', env), 'reprise-browsers', basename(program));
}
