import { type Client, RefusedError, UnreachableError } from '@reprise/client';
import { createClient } from '@reprise/client/node';
import { DEFAULT_HOST, DEFAULT_PORT, homeOf, loadEnvironment, urlOf } from '@reprise/daemon/config/environment';
import { readHomeFile } from '@reprise/daemon/config/home';

/** A client of the daemon that the settings name, with the settings that it was made from. */
export interface DaemonConnection {
  client: Client;
  url: string;
  token: string | undefined;
  /** Whether the daemon is on this machine. */
  isLocal: boolean;
  env: NodeJS.ProcessEnv;
  home: string;
}

/** Without a URL or a port in the settings, it is the address that the daemon wrote into its home when it started. */
function findUrl(env: NodeJS.ProcessEnv, home: string): string {
  const { REPRISE_URL, REPRISE_HOST = DEFAULT_HOST, REPRISE_PORT } = env;
  const written = Number(REPRISE_PORT) ? undefined : readHomeFile(home, 'url');
  const url = (REPRISE_URL ?? written ?? urlOf(REPRISE_HOST, REPRISE_PORT ?? DEFAULT_PORT)).replace(/\/+$/, '');
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return url;
  throw new Error('REPRISE_URL must look like http://127.0.0.1:7377');
}

/** Says what to do about the error in terms of commands and settings, which the client knows nothing of. */
function withAdvice(error: RefusedError | UnreachableError, url: string): Error {
  if (error instanceof RefusedError) {
    if (error.code !== 'unauthorized') return error;
    return new RefusedError(error.status, error.code, "The token was refused. Set REPRISE_TOKEN to the daemon's token");
  }
  const cause = error.cause as NodeJS.ErrnoException;
  const advice = cause.code === 'ECONNREFUSED' ? 'Start one with `reprise serve`, or set REPRISE_URL' : cause.message;
  return new UnreachableError(`No daemon answers at ${url}. ${advice}`, { cause });
}

/** Reads the settings, and sends nothing yet. */
export function connect(): DaemonConnection {
  const env = loadEnvironment();
  const home = homeOf(env);
  const url = findUrl(env, home);
  const isLocal = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
  // The token in the home is that of this machine's daemon, so it must never be sent to another machine.
  const homeToken = !env.REPRISE_URL || isLocal ? readHomeFile(home, 'token') : undefined;
  const token = env.REPRISE_TOKEN?.trim() ?? homeToken ?? env.REPRISE_READ_TOKEN;
  const client = createClient({ url, token, mapError: (error) => withAdvice(error, url) });
  return { client, url, token, isLocal, env, home };
}
