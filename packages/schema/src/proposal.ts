import { z } from 'zod';
import { Usage } from './usage.ts';

export const ProposalStatus = z
  .enum(['pending', 'approved', 'kept', 'reverted', 'rejected', 'stale'])
  .describe(
    'An `approved` change is in the task, on trial: it is `kept` once a run passes with it, and `reverted` if one fails ' +
      'with it or a person rolls it back. A `stale` one was overtaken by another change to its steps',
  );
export type ProposalStatus = z.infer<typeof ProposalStatus>;

/** A change to what a task does, which a person approves or rejects. */
export const Proposal = z
  .object({
    id: z.string(),
    taskId: z.string(),
    taskName: z.string(),
    kind: z.enum(['heal', 'graduate']),
    status: ProposalStatus,
    reason: z.string(),
    diff: z.string().describe("A unified diff of the task's YAML"),
    runId: z.string().describe('The run that gave rise to it'),
    version: z.int().nullable().describe('The version of the task that its approval made'),
    usage: Usage.nullable(),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: 'Proposal' });
export type Proposal = z.infer<typeof Proposal>;
