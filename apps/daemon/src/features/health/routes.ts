import { About, Health } from '@reprise/schema';
import type { Registry } from 'prom-client';
import { VERSION } from '../../config/version.ts';
import type { DatabaseDamage } from '../../db/damage.ts';
import { type Api, fileResponse } from '../../http/route.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { Disk } from '../../system/disk.ts';
import type { WorkerSupervisor } from '../desktops/worker-supervisor.ts';

import type { TaskStore } from '../tasks/store.ts';

const tags = ['daemon'];

interface Dependencies {
  connection: FleetConnection;
  worker: WorkerSupervisor;
  disk: Disk;
  metrics: Registry;
  desktopName: string;
  damage: DatabaseDamage;
  tasks: TaskStore;
}

export function healthRoutes(
  api: Api,
  { connection, worker, disk, metrics, desktopName, damage, tasks }: Dependencies,
): void {
  api.get(
    '/health',
    {
      config: { public: true },
      schema: {
        tags,
        operationId: 'getHealth',
        summary: 'Tell whether the daemon can take work',
        response: { 200: Health, 503: Health },
      },
    },
    async (_request, reply) => {
      const down = { redis: connection.fault, desktop: worker.fault, disk: disk.fault, database: damage.fault };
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
        operationId: 'getAbout',
        summary: "Get the daemon's version and desktop, and what the token allows",
        response: { 200: About },
      },
    },
    ({ caller }) => ({
      version: VERSION,
      desktop: desktopName,
      access: caller?.access ?? 'read',
      tasks: caller?.taskIds
        ?.flatMap((id) => tasks.find(id) ?? [])
        .map(({ id, name, params }) => ({ id, name, params })),
    }),
  );

  api.get(
    '/metrics',
    {
      schema: {
        tags,
        operationId: 'getMetrics',
        summary: 'Get metrics',
        response: { 200: fileResponse('text/plain', "In Prometheus's text format") },
      },
    },
    async (_request, reply) => reply.type(metrics.contentType).send(await metrics.metrics()),
  );
}
