import type { FastifyBaseLogger } from 'fastify';
import type { DaemonParts } from './assemble.ts';
import { dashboardRoutes } from './features/dashboard/routes.ts';
import { ticketRoutes } from './features/dashboard/tickets.ts';
import { desktopRoutes } from './features/desktops/routes.ts';
import { eventRoutes } from './features/events/routes.ts';
import { proposalRoutes } from './features/evolution/routes.ts';
import { fileRoutes } from './features/files/routes.ts';
import { healthRoutes } from './features/health/routes.ts';
import { recordingRoutes } from './features/recordings/routes.ts';
import { reportRoutes } from './features/reports/routes.ts';
import { runRoutes } from './features/runs/routes.ts';
import { secretRoutes } from './features/secrets/routes.ts';
import { sharingRoutes } from './features/sharing/routes.ts';
import { taskRoutes } from './features/tasks/routes.ts';
import { limitNarrowTokens } from './features/tokens/policy.ts';
import { tokenRoutes } from './features/tokens/routes.ts';
import { toolRoutes } from './features/tools/routes.ts';
import { webhookRoutes } from './features/webhooks/routes.ts';
import type { AccessSettings } from './http/guard.ts';
import type { Api } from './http/route.ts';
import { createServer } from './http/server.ts';

/**
 * Adds each feature's routes, in the order of the OpenAPI document, and hands it the parts that it uses.
 * Routes touch those only while they answer a request, so the document can be made without a running daemon.
 */
export async function buildApi(parts: DaemonParts, access: AccessSettings, log?: FastifyBaseLogger): Promise<Api> {
  const { events, images, proposals, recordings, runs, screenshots, tasks } = parts;
  const { analyzer, connection, desktopName, disk, dispatcher, fleet, metrics } = parts;
  const { recordingController, userHome, watchdog, worker } = parts;
  const { artifacts, damage, disposal, secrets, tokens, uploads, webhooks } = parts;
  const findNarrowToken = (token: string) => tokens.callerOf(token);
  const api = await createServer({ ...access, findNarrowToken }, (error) => damage.note(error), log);
  limitNarrowTokens(api, { tasks, runs });
  healthRoutes(api, { connection, worker, disk, metrics, desktopName, damage, tasks });
  recordingRoutes(api, { recordings, controller: recordingController, analyzer });
  taskRoutes(api, { tasks, images });
  sharingRoutes(api, { tasks, images, userHome });
  proposalRoutes(api, { proposals, tasks });
  runRoutes(api, { runs, tasks, events, dispatcher, watchdog, screenshots, disposal });
  fileRoutes(api, { uploads, artifacts, runs, disk });
  eventRoutes(api, { events, runs, tokens });
  secretRoutes(api, { secrets });
  tokenRoutes(api, { tokens });
  webhookRoutes(api, { webhooks });
  desktopRoutes(api, { fleet, worker });
  toolRoutes(api, { worker });
  reportRoutes(api, { runs, tasks, recordings });
  dashboardRoutes(api);
  ticketRoutes(api);
  return api;
}
