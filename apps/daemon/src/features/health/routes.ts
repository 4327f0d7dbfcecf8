import { About, Health } from '@reprise/schema';
import type { Registry } from 'prom-client';
import { VERSION } from '../../config/version.ts';
import { type Api, fileResponse } from '../../http/route.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { Disk } from '../../system/disk.ts';
import type { WorkerSupervisor } from '../desktops/worker-supervisor.ts';

const tags = ['daemon'];

interface Dependencies {
  connection: FleetConnection;
  worker: WorkerSupervisor;
  disk: Disk;
  metrics: Registry;
  desktopName: string;
}

export function healthRoutes(api: Api, { connection, worker, disk, metrics, desktopName }: Dependencies): void {
  api.get(
    '/health',
    {
      config: { public: true },
      schema: { tags, summary: 'Tell whether the daemon can take work', response: { 200: Health, 503: Health } },
    },
    async (_request, reply) => {
      const down = { redis: connection.fault, desktop: worker.fault, disk: disk.fault };
      return Object.values(down).some(Boolean)
        ? reply.code(503).send({ status: 'down', down })
        : { status: 'ok' as const };
    },
  );

  api.get(
    '/about',
    {
      schema: {
        tags,
        summary: "Get the daemon's version and desktop, and what the token allows",
        response: { 200: About },
      },
    },
    ({ access }) => ({ version: VERSION, desktop: desktopName, access: access ?? 'read' }),
  );

  api.get(
    '/metrics',
    {
      schema: {
        tags,
        summary: 'Get metrics',
        response: { 200: fileResponse('text/plain', "In Prometheus's text format") },
      },
    },
    async (_request, reply) => reply.type(metrics.contentType).send(await metrics.metrics()),
  );
}
