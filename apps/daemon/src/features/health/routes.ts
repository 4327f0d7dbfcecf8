import { About, Health } from '@reprise/schema';
import { VERSION } from '../../config/version.ts';
import { type Api, fileOf } from '../../http/route.ts';
import type { Services } from '../../services.ts';

const tags = ['daemon'];

export function opsRoutes(api: Api, { bus, worker, disk, fleet, metrics }: Services): void {
  api.get(
    '/health',
    {
      config: { public: true },
      schema: { tags, summary: 'Tell whether the daemon can take work', response: { 200: Health, 503: Health } },
    },
    async (_request, reply) => {
      const down = { redis: bus.fault, desktop: worker.fault, disk: disk.fault };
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
    ({ access }) => ({ version: VERSION, desktop: fleet.self.name, access: access ?? 'read' }),
  );

  api.get(
    '/metrics',
    {
      schema: { tags, summary: 'Get metrics', response: { 200: fileOf('text/plain', "In Prometheus's text format") } },
    },
    async (_request, reply) => reply.type(metrics.contentType).send(await metrics.metrics()),
  );
}
