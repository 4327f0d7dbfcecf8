import { Page, StepEvidence } from '@reprise/schema';
import { type Api, ById, fileOf } from '../../http/route.ts';
import type { Services } from '../../services.ts';
import { evidenceOf } from './evidence.ts';
import { toReport } from './html.ts';

const tags = ['runs'];

export function reportRoutes(api: Api, services: Services): void {
  const { runs } = services;

  api.get(
    '/runs/:id/evidence',
    {
      schema: {
        tags,
        summary: "List what was recorded of each of a run's steps",
        params: ById,
        response: { 200: Page(StepEvidence) },
      },
    },
    async ({ params }) => ({ items: await evidenceOf(services, runs.get(params.id)), next: null }),
  );

  api.get(
    '/runs/:id/report.html',
    {
      schema: {
        tags,
        summary: 'Get a run as one HTML file',
        params: ById,
        response: { 200: fileOf('text/html', 'The steps with their screenshots. It loads nothing else') },
      },
    },
    async ({ params, headers: { authorization } }, reply) => {
      const run = runs.get(params.id);
      const html = await toReport([{ run, evidence: await evidenceOf(services, run) }], async (url) => {
        const answer = await api.inject({ url, headers: { authorization } });
        return answer.statusCode === 200 ? answer.rawPayload : undefined;
      });
      return reply.type('text/html; charset=utf-8').send(html);
    },
  );
}
