// From the name of an app to a command that starts it, and from a running app back to its command.

import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { expandHome } from './paths.ts';
import { argumentsOf, linkOf } from './process.ts';
import { APP_ALIASES } from './profiles.ts';
import { sandboxLauncherFolders, sandboxLauncherOf } from './sandboxes.ts';

type Env = NodeJS.ProcessEnv;

/** Flags with which an app would start without a window, or that mean something to its own launcher only. */
const NOT_FOR_A_NEW_START =
  /^--(gapplication-service|daemon|sm-client-(id|state-file)|splash-pipe|flag-switches-(begin|end)|no-startup-window|restart|session)(=|$)/;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const onPath = (name: string, env: Env): string | undefined =>
  (name.includes('/') ? [name] : (env.PATH ?? '').split(':').map((dir) => join(dir, name))).find(isProgram);

/** The command names that `app` may stand for. */
export const namesOf = (app: string): string[] => [
  ...new Set([app, app.toLowerCase(), ...(APP_ALIASES[app.toLowerCase()] ?? [])]),
];

/** The command of the desktop entry whose file name, `Name` or `StartupWMClass` is one of the names. */
function fromDesktopEntry(names: string[], env: Env): string[] | undefined {
  const wanted = names.map((name) => name.toLowerCase());
  const dataDirs = [
    env.XDG_DATA_HOME ?? expandHome('~/.local/share', env),
    ...(env.XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':'),
  ];
  for (const dir of dataDirs.map((it) => join(it, 'applications')).filter(existsSync)) {
    for (const file of readdirSync(dir).filter((it) => it.endsWith('.desktop') && existsSync(join(dir, it)))) {
      const text = readFileSync(join(dir, file), 'utf8');
      const field = (key: string) => new RegExp(`^${key} *= *(.*?)\\r?$`, 'm').exec(text)?.[1] ?? '';
      const id = basename(file, '.desktop');
      if (
        ![id, id.split('.').at(-1), field('Name'), field('StartupWMClass')].some(
          (it) => it && wanted.includes(it.toLowerCase()),
        )
      )
        continue;
      const words = [...field('Exec').matchAll(/"((?:\\.|[^"])*)"|(\S+)/g)].map(
        ([, quoted, bare]) => bare ?? (quoted ?? '').replace(/\\+(.)/g, '$1'),
      );
      const command = words.filter((word) => !/^%[a-z]$/i.test(word));
      if (command[0] && onPath(command[0], env)) return command;
    }
  }
  return undefined;
}

export function commandFor(app: string, windowClass: string | undefined, env: Env): string[] | undefined {
  const sandboxed = sandboxLauncherFolders(env).map((folder) => join(folder, basename(app)));
  const program = [...namesOf(expandHome(app, env)), basename(app), ...sandboxed].find((name) => onPath(name, env));
  return program ? [program] : fromDesktopEntry([app, basename(app), windowClass ?? app], env);
}

/** How to start the app of a running process again: by its launcher on the PATH where it has one. */
export function commandOf(pid: number, env: Env): string[] {
  const [program, ...args] = argumentsOf(pid);
  if (!program) return [];
  const name = basename(program).replace(/(\.bin|-bin|-server|\.real)$/, '');
  const internal = /\/(lib(exec|64)?|opt|snap)\//.test(program) && !/\/bin\//.test(program);
  const launcher = internal && [name, ...(name === 'chrome' ? ['google-chrome'] : [])].find((it) => onPath(it, env));
  const path = program.includes('/') && !isAbsolute(program) ? resolve(linkOf(pid, 'cwd') ?? '/', program) : program;
  return [
    sandboxLauncherOf(pid, program) || launcher || (onPath(name, env) === path ? name : path),
    ...args.filter((arg) => !NOT_FOR_A_NEW_START.test(arg)),
  ];
}
