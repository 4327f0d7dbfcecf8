import rateLimit from '@fastify/rate-limit';
import websocket from '@fastify/websocket';
import { LIMITS } from '@reprise/schema';
import Fastify, { type FastifyBaseLogger, type FastifyError, LogController } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { acceptBodies } from './body.ts';
import { serveDocs } from './docs.ts';
import { type AccessSettings, guard } from './guard.ts';
import { ApiError, notFound, sendProblem } from './problems.ts';
import type { Api } from './route.ts';

/** The query is left out wherever a URL is shown, because it may hold a token. */
const pathOf = (url: string): string => url.replace(/\?.*/s, '');

/** A server with what every route needs, and no route yet: tokens, limits, body parsing, errors, the log and /docs. */
export async function createServer(
  settings: AccessSettings,
  /** Tells why the daemon is out of order, if an error shows that it is. */
  faultIn: (error: unknown) => string | undefined,
  log?: FastifyBaseLogger,
): Promise<Api> {
  const app = Fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 120_000,
    forceCloseConnections: true,
    return503OnClosing: false,
    routerOptions: { maxParamLength: LIMITS.nameLength * 12, ignoreTrailingSlash: true },
    frameworkErrors: (_error, request, reply) =>
      sendProblem(
        new ApiError('invalid_request', `The path ${pathOf(request.url).slice(0, 200)} is malformed or too long`),
        request,
        reply,
      ),
  }).withTypeProvider<ZodTypeProvider>();

  app.setErrorHandler((error: FastifyError, request, reply) => {
    const fault = !(error instanceof ApiError) && faultIn(error);
    sendProblem(fault ? new ApiError('unavailable', fault) : error, request, reply);
  });
  app.setNotFoundHandler(({ method, url }) => notFound('route', `${method} ${pathOf(url)}`));
  app.addHook('onResponse', async ({ method, url, ip, log }, { statusCode: status, elapsedTime }) => {
    const routine = (method === 'GET' && status < 400) || status === 429 || url === '/health';
    log[routine ? 'debug' : 'info']({ method, path: pathOf(url), status, ip, ms: Math.round(elapsedTime) }, 'request');
  });
  await app.register(websocket, { options: { maxPayload: 1024 } });
  guard(app, settings);
  acceptBodies(app);
  await app.register(rateLimit, {
    max: LIMITS.requestsPer10s,
    timeWindow: 10_000,
    keyGenerator: ({ caller, ip }) => `${caller?.name} ${ip}`,
    errorResponseBuilder: () =>
      new ApiError('rate_limited', `A client may send at most ${LIMITS.requestsPer10s} requests in 10 seconds`),
  });
  await serveDocs(app);
  return app;
}
