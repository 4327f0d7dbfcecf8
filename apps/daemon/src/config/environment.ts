import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { makeHome, readHomeFile, writeHomeFile } from './home.ts';

const ASSIGNMENT = /^\s*(?:export\s+)?(\w+)\s*=\s*(?:"(.*)"|'(.*)'|(.*?))(?:\s+#.*)?\s*$/;

export const homeOf = (env: NodeJS.ProcessEnv): string =>
  resolve(env.REPRISE_HOME || join(env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'reprise'));

const envFileLines = (home: string): string[] => readHomeFile(home, 'env')?.split(/\r\n?|\n/) ?? [];

/** The process's variables on top of those in the home's `env` file. An empty one counts as unset. */
export function loadEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const home = homeOf(env);
  const saved = envFileLines(home).flatMap((line, i) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const [, name, ...values] = ASSIGNMENT.exec(line) ?? [];
    if (!name) throw new Error(`Line ${i + 1} of ${join(home, 'env')} is not of the form NAME=value`);
    return [[/^(reprise|anthropic)_/i.test(name) ? name.toUpperCase() : name, values.find(Boolean)]];
  });
  return Object.fromEntries([...saved, ...Object.entries(env)].filter(([, value]) => value));
}

export function saveSetting(home: string, name: string, value: string): void {
  makeHome(home);
  const others = envFileLines(home).filter((line) => ASSIGNMENT.exec(line)?.[1]?.toUpperCase() !== name);
  writeHomeFile(home, 'env', [...others, `${name}=${value}`].join('\n'));
}

/**
 * The variables that the desktop's apps may inherit. Reprise's own hold secrets, and NOTIFY_SOCKET is its systemd
 * unit's.
 */
export const withoutSettings = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/^(REPRISE_|ANTHROPIC_|NOTIFY_SOCKET$)/.test(name)));

/** The URL at which this machine reaches a daemon that listens on `host`. */
export function urlOf(host: string, port: number | string): string {
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 7377;
