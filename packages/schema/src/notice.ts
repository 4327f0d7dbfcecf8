import { z } from 'zod';
import { ProposalStatus } from './proposal.ts';
import { Mark } from './recording.ts';

const ofRecording = { at: z.iso.datetime(), recordingId: z.string() };
const ofTask = { at: z.iso.datetime(), taskId: z.string(), name: z.string() };

/** An event that belongs to no run. */
export const Notice = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('recording.started'), ...ofRecording }),
    z.object({ type: z.literal('recording.frame'), ...ofRecording, index: z.int() }),
    z.object({ type: z.literal('recording.marked'), ...ofRecording, ...Mark.shape }),
    z.object({ type: z.literal('recording.warning'), ...ofRecording, message: z.string() }),
    z.object({
      type: z.literal('recording.stopped'),
      ...ofRecording,
      frameCount: z.int(),
      error: z.string().nullable(),
    }),
    z.object({ type: z.literal('recording.deleted'), ...ofRecording }),
    z.object({ type: z.literal('task.created'), ...ofTask }),
    z.object({ type: z.literal('task.updated'), ...ofTask, version: z.int(), reason: z.string() }),
    z.object({ type: z.literal('task.proposal'), ...ofTask, proposalId: z.string(), status: ProposalStatus }),
    z.object({ type: z.literal('task.deleted'), ...ofTask }),
    z.object({ type: z.literal('run.deleted'), at: z.iso.datetime(), id: z.string(), taskId: z.string() }),
  ])
  .meta({ id: 'Notice' });
export type Notice = z.infer<typeof Notice>;
