import { Page, PageQuery, Proposal, ProposalStatus } from '@reprise/schema';
import { z } from 'zod';
import { type Api, IdParam } from '../../http/route.ts';
import type { TaskStore } from '../tasks/store.ts';
import type { ProposalStore } from './store.ts';

const tags = ['proposals'];

interface Dependencies {
  proposals: ProposalStore;
  tasks: TaskStore;
}

export function proposalRoutes(api: Api, { proposals, tasks }: Dependencies): void {
  const one = { tags, params: IdParam, response: { 200: Proposal } };

  api.get(
    '/proposals',
    {
      schema: {
        tags,
        operationId: 'listProposals',
        summary: 'List the proposed repairs and scripts',
        querystring: PageQuery.extend({
          task: z.string().optional().describe("A task's id or name"),
          status: ProposalStatus.optional(),
        }),
        response: { 200: Page(Proposal) },
      },
    },
    ({ query: { task, ...query } }) =>
      proposals.list({ ...query, taskId: task === undefined ? undefined : tasks.get(task).id }),
  );

  api.get(
    '/proposals/:id',
    { schema: { ...one, operationId: 'getProposal', summary: 'Get a proposal' } },
    ({ params }) => proposals.get(params.id),
  );

  api.post(
    '/proposals/:id/approve',
    {
      schema: {
        ...one,
        operationId: 'approveProposal',
        summary: 'Approve a proposal',
        description: 'It makes a new version of the task, which is on trial until a run passes with it.',
      },
    },
    ({ params, caller }) => proposals.approve(params.id, caller?.name),
  );

  api.post(
    '/proposals/:id/reject',
    {
      schema: {
        ...one,
        operationId: 'rejectProposal',
        summary: 'Reject a proposal',
        description: 'The same change is not proposed again.',
      },
    },
    ({ params }) => proposals.reject(params.id),
  );
}
