// The port `Apps` for the processes of this machine.

import { basename } from 'node:path';
import type { Apps } from '../ports/apps.ts';
import type { WindowInfo } from '../ports/display.ts';
import { commandFor, commandOf, namesOf } from './commands.ts';
import { familyOf } from './family.ts';
import { launch } from './launch.ts';
import { argumentsOf, linkOf } from './process.ts';
import { terminalMode, terminalSessions } from './terminal.ts';

function matcherFor(app: string, env: NodeJS.ProcessEnv): (window: WindowInfo) => boolean {
  const command = commandFor(app, undefined, env) ?? [];
  const wanted = [...namesOf(app), ...command.slice(0, 1)].map((name) => basename(name).toLowerCase());
  return (window) => {
    // A script in a `bin` folder is the second word of its process, after its interpreter.
    const program = (window.pid ? argumentsOf(window.pid) : [])
      .slice(0, 2)
      .filter((word, i) => i === 0 || word.includes('/bin/'));
    const names = [window.class, window.instance, ...program].map((name) => basename(name).toLowerCase());
    return names.some((name) => wanted.includes(name.replace(/\.bin$/, '')));
  };
}

export const localApps = (env: NodeJS.ProcessEnv): Apps => ({
  launch: (request) => launch(request, env),
  familyOf,
  commandOf: ({ pid }) => (pid ? { command: commandOf(pid, env), cwd: linkOf(pid, 'cwd') } : { command: [] }),
  matcherFor: (app) => matcherFor(app, env),
  terminalSessions,
  terminalMode,
});
