import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure, messageOf } from '../../failure.ts';
import type { LaunchRequest, StartedApp } from '../ports/apps.ts';
import { browserProfileFolder } from './browser-profile.ts';
import { commandFor, onPath } from './commands.ts';
import { openErrorOutput } from './error-output.ts';
import { expandHome } from './paths.ts';
import { profileOf } from './profiles.ts';
import { scopeFor } from './scope.ts';

const SHOW_WEB_CONTENT = '--force-renderer-accessibility';
const SEEN_BY_ASSISTIVE_TOOLS = {
  ACCESSIBILITY_ENABLED: '1',
  GNOME_ACCESSIBILITY: '1',
  QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1',
};

/** A recorded browser keeps the person's profile, with their logins. Only Reprise's own profile gets a debugging port. */
function browserArguments(program: string, recorded: string[] | undefined, env: NodeJS.ProcessEnv): string[] {
  const profile = browserProfileFolder(program, env);
  if (!recorded) mkdirSync(profile, { recursive: true, mode: 0o700 });
  if (profileOf({ app: basename(program) }).webEngine !== 'chromium') return recorded ?? ['--profile', profile];
  const own = [
    `--user-data-dir=${profile}`,
    '--remote-debugging-port=0',
    '--no-first-run',
    '--no-default-browser-check',
  ];
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return [...new Set([SHOW_WEB_CONTENT, '--hide-crash-restore-bubble', ...asRoot, ...(recorded ?? own)])];
}

/** An app that is built on Electron keeps this file beside its program, or beside the `bin` folder of its launcher. */
function isElectron(program: string, env: NodeJS.ProcessEnv): boolean {
  const path = onPath(program, env);
  const folder = path && dirname(realpathSync(path));
  return folder !== undefined && [folder, dirname(folder)].some((it) => existsSync(join(it, 'resources.pak')));
}

function argumentsFor(program: string, recorded: string[] | undefined, env: NodeJS.ProcessEnv): string[] {
  const profile = profileOf({ app: basename(program) });
  if (profile.kind === 'browser') return browserArguments(program, recorded, env);
  const needsFlag =
    (profile.webEngine === 'chromium' || isElectron(program, env)) && !recorded?.includes(SHOW_WEB_CONTENT);
  return [...(needsFlag ? [SHOW_WEB_CONTENT] : []), ...(recorded ?? [])];
}

/** Starts an app that outlives Reprise, with accessibility on. */
export async function launch(
  request: LaunchRequest,
  sessionEnv: NodeJS.ProcessEnv,
): Promise<ChildProcess & StartedApp> {
  const { NO_AT_BRIDGE: _, GTK_A11Y: __, ...inherited } = sessionEnv;
  const [program, ...given] = commandFor(request.app, request.class, inherited) ?? [];
  if (!program)
    throw new Failure('app_not_started', `"${request.app}" is neither a command nor the name of an installed app`);
  const cwd = expandHome(request.cwd ?? '~', inherited);
  if (!existsSync(cwd))
    throw new Failure('app_not_started', `${request.app} has to start in ${cwd}, which does not exist`);

  const env = { SAL_USE_VCLPLUGIN: 'gtk3', ...inherited, ...SEEN_BY_ASSISTIVE_TOOLS, PWD: cwd };
  const args = argumentsFor(program, request.args, env);
  const open = request.open === undefined ? [] : [request.open];
  const [command = program, ...rest] = [
    ...(await scopeFor(env)),
    program,
    ...given,
    ...[...args, ...open].map((arg) => expandHome(arg, env)),
  ];
  const errors = openErrorOutput();
  try {
    const child = spawn(command, rest, { env, cwd, detached: true, stdio: ['ignore', 'ignore', errors.target] });
    child.once('exit', errors.close);
    await once(child, 'spawn');
    child.unref();
    return Object.assign(child, { errorOutput: errors.lastLines });
  } catch (error) {
    errors.close();
    throw new Failure('app_not_started', `${program} could not be started: ${messageOf(error)}`);
  }
}
