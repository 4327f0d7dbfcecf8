import { Page, StepEvidence } from '@reprise/schema';
import { type Api, fileResponse, IdParam } from '../../http/route.ts';
import { type EvidenceDependencies, evidenceOf } from './evidence.ts';
import { toReport } from './html.ts';

const tags = ['runs'];

export function reportRoutes(api: Api, sources: EvidenceDependencies): void {
  const { runs } = sources;

  api.get(
    '/runs/:id/evidence',
    {
      schema: {
        tags,
        operationId: 'listRunEvidence',
        summary: "List what was recorded of each of a run's steps",
        params: IdParam,
        response: { 200: Page(StepEvidence) },
      },
    },
    async ({ params }) => ({ items: await evidenceOf(sources, runs.get(params.id)), next: null }),
  );

  api.get(
    '/runs/:id/report.html',
    {
      schema: {
        tags,
        operationId: 'getRunReport',
        summary: 'Get a run as one HTML file',
        params: IdParam,
        response: { 200: fileResponse('text/html', 'The steps with their screenshots. It loads nothing else') },
      },
    },
    async ({ params, headers: { authorization } }, reply) => {
      const run = runs.get(params.id);
      const html = await toReport([{ run, evidence: await evidenceOf(sources, run) }], async (url) => {
        const answer = await api.inject({ url, headers: { authorization } });
        return answer.statusCode === 200 ? answer.rawPayload : undefined;
      });
      return reply.type('text/html; charset=utf-8').send(html);
    },
  );
}
