import type { Page, Proposal, ProposalStatus } from '@reprise/schema';
import type { Http } from '../http.ts';
import { type PageRequest, proposalPath } from './paths.ts';

/** `task` is a task's id or its name. */
type ProposalFilter = { task?: string; status?: ProposalStatus };

export const proposalCalls = (http: Http) => ({
  list: async (query?: PageRequest & ProposalFilter) => http.json<Page<Proposal>>('GET', '/proposals', { query }),

  listAll: async (filter?: ProposalFilter) => http.allPages<Proposal>('/proposals', filter),

  approve: async (id: string) => http.json<Proposal>('POST', `${proposalPath(id)}/approve`),

  reject: async (id: string) => http.json<Proposal>('POST', `${proposalPath(id)}/reject`),
});
