import rateLimit from '@fastify/rate-limit';
import websocket from '@fastify/websocket';
import { LIMITS } from '@reprise/schema';
import Fastify, { type FastifyBaseLogger, LogController } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { dashboardRoutes } from './features/dashboard/routes.ts';
import { ticketRoutes } from './features/dashboard/tickets.ts';
import { desktopRoutes } from './features/desktops/routes.ts';
import { eventRoutes } from './features/events/routes.ts';
import { proposalRoutes } from './features/evolution/routes.ts';
import { opsRoutes } from './features/health/routes.ts';
import { recordingRoutes } from './features/recordings/routes.ts';
import { reportRoutes } from './features/reports/routes.ts';
import { runRoutes } from './features/runs/routes.ts';
import { shareRoutes } from './features/sharing/routes.ts';
import { taskRoutes } from './features/tasks/routes.ts';
import { toolRoutes } from './features/tools/routes.ts';
import { acceptBodies } from './http/body.ts';
import { serveDocs } from './http/docs.ts';
import { guard, type Trust } from './http/guard.ts';
import { ApiError, notFound, sendProblem } from './http/problems.ts';
import type { Api } from './http/route.ts';
import type { Services } from './services.ts';

const FEATURES = [
  opsRoutes,
  recordingRoutes,
  taskRoutes,
  shareRoutes,
  proposalRoutes,
  runRoutes,
  eventRoutes,
  desktopRoutes,
  toolRoutes,
  reportRoutes,
  dashboardRoutes,
  ticketRoutes,
];

/** The query is left out wherever a URL is shown, because it may hold a token. */
const pathOf = (url: string): string => url.replace(/\?.*/s, '');

/** Builds the HTTP API. Routes use the services only while they answer a request. */
export async function buildApp(services: Services, trust: Trust, log?: FastifyBaseLogger): Promise<Api> {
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

  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler(({ method, url }) => notFound('route', `${method} ${pathOf(url)}`));
  app.addHook('onResponse', async ({ method, url, ip, log }, { statusCode: status, elapsedTime }) => {
    const routine = (method === 'GET' && status < 400) || status === 429 || url === '/health';
    log[routine ? 'debug' : 'info']({ method, path: pathOf(url), status, ip, ms: Math.round(elapsedTime) }, 'request');
  });
  await app.register(websocket, { options: { maxPayload: 1024 } });
  guard(app, trust);
  acceptBodies(app);
  await app.register(rateLimit, {
    max: LIMITS.requestsPer10s,
    timeWindow: 10_000,
    keyGenerator: ({ access, ip }) => `${access} ${ip}`,
    errorResponseBuilder: () =>
      new ApiError('rate_limited', `A client may send at most ${LIMITS.requestsPer10s} requests in 10 seconds`),
  });
  await serveDocs(app);
  for (const addRoutes of FEATURES) addRoutes(app, services);
  return app;
}
