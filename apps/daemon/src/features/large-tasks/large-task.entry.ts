// The process that works on large tasks. It is sent one job at a time.
import { messageOf } from '@reprise/engine/failure';
import { ApiError } from '../../http/problems.ts';
import { doJob } from './jobs.ts';
import type { JobAnswer, JobRequest } from './task-work.ts';

process.on('message', async ({ name, args }: JobRequest) => {
  const answer: JobAnswer = await doJob(name, args).then(
    (result) => ({ result }),
    (error: unknown) => ({
      error: { message: messageOf(error), code: error instanceof ApiError ? error.code : undefined },
    }),
  );
  process.send?.(answer, undefined, undefined, () => {});
});
