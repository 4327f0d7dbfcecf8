import { createHash, timingSafeEqual } from 'node:crypto';
import { hostname, networkInterfaces } from 'node:os';
import type { Access } from '@reprise/schema';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ApiError } from './problems.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route needs no token. */
    public?: boolean;
    /** It only reads, but what it gives is not for the read-only token. */
    fullAccess?: boolean;
  }
  interface FastifyRequest {
    caller: Caller | null;
  }
}

/** Whose token a request came with. */
export interface Caller {
  name: string;
  access: Access;
  /** Of a narrow token: the tasks that it may start. */
  taskIds?: string[];
}

/** What runs and versions call the two tokens of the settings. */
export const OWN_TOKEN_NAMES = { full: 'main', read: 'read' } as const;

/**
 * The runs of a narrow token: those that were started under its name, of the tasks that it may start. The name alone
 * would not do, because a token for other tasks may have had it before.
 */
export interface OwnRuns {
  name: string;
  taskIds: string[];
}

/** Absent if the caller may see all runs. */
export const narrowedTo = (caller: Caller | null): OwnRuns | undefined =>
  caller?.access === 'run' ? { name: caller.name, taskIds: caller.taskIds ?? [] } : undefined;

export interface AccessSettings {
  token: string;
  readToken?: string;
  findNarrowToken?(token: string): Caller | undefined;
  /** The address that the daemon listens on. */
  host: string;
  allowedHosts: string[];
  allowedOrigins: string[];
}

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\]|::1)$/;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const parseUrl = (url: string): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);

function isOwnHost(name: string, { host, allowedHosts }: AccessSettings): boolean {
  if (LOOPBACK.test(name) || name === host.toLowerCase() || allowedHosts.includes(name)) return true;
  if (LOOPBACK.test(host)) return false;
  const addresses = Object.values(networkInterfaces()).flatMap((all) => all?.map(({ address }) => address) ?? []);
  return name === hostname().toLowerCase() || addresses.includes(name.replace(/^\[|\]$/g, ''));
}

/**
 * Any web page can make its visitor's browser send requests to this daemon. Such a request has the page's origin or,
 * with DNS rebinding, a host name that the page controls.
 */
function refuseForeignHostOrOrigin({ headers }: FastifyRequest, reply: FastifyReply, settings: AccessSettings): void {
  const host = parseUrl(`http://${headers.host ?? ''}`);
  if (!host || !isOwnHost(host.hostname, settings)) {
    throw new ApiError('foreign_host', `The host "${headers.host}" is not in REPRISE_ALLOWED_HOSTS`);
  }
  const { origin } = headers;
  if (origin === undefined) return;
  if (settings.allowedOrigins.includes(origin)) {
    reply.headers({ 'access-control-allow-origin': origin, 'access-control-expose-headers': '*' });
    return;
  }
  const page = parseUrl(origin);
  if (!page || page.host !== parseUrl(`${page.protocol}//${headers.host}`)?.host) {
    throw new ApiError('foreign_origin', `The origin "${origin}" is not in REPRISE_ALLOWED_ORIGINS`);
  }
}

export function tokenOf({ headers, query }: FastifyRequest): string | undefined {
  const bearer = /^bearer +(\S+) *$/i.exec(headers.authorization ?? '')?.[1];
  const { token } = (query ?? {}) as { token?: unknown };
  return bearer ?? (headers.upgrade?.toLowerCase() === 'websocket' && typeof token === 'string' ? token : undefined);
}

/** Lets a request in only from this daemon's own host and origins, and with a token that allows it. */
export function guard(app: FastifyInstance, settings: AccessSettings): void {
  const full = digest(settings.token);
  const read = settings.readToken && digest(settings.readToken);
  const callerOf = (token: string | undefined): Caller | null => {
    if (!token) return null;
    const given = digest(token);
    if (timingSafeEqual(given, full)) return { name: OWN_TOKEN_NAMES.full, access: 'full' };
    if (read && timingSafeEqual(given, read)) return { name: OWN_TOKEN_NAMES.read, access: 'read' };
    return settings.findNarrowToken?.(token) ?? null;
  };

  app.decorateRequest('caller', null);
  app.addHook('onRequest', async (request, reply) => {
    reply.headers({ 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer', vary: 'origin' });
    refuseForeignHostOrOrigin(request, reply, settings);
    if (request.method === 'OPTIONS' && request.headers['access-control-request-method']) {
      return reply
        .code(204)
        .headers({
          'access-control-allow-methods': 'GET, POST, PUT, DELETE',
          'access-control-allow-headers': 'authorization, content-type, idempotency-key',
          'access-control-max-age': '600',
        })
        .send();
    }
    request.caller = callerOf(tokenOf(request));
    if (request.routeOptions.config.public) return;
    if (!request.caller) throw new ApiError('unauthorized', 'Send a valid token as "Authorization: Bearer TOKEN"');
    if (request.caller.access !== 'read') return;
    if (request.routeOptions.config.fullAccess) throw new ApiError('read_only', 'The read-only token may not see this');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      throw new ApiError('read_only', 'The read-only token cannot change or start anything');
    }
  });
}
