// The vision thread. It does the arithmetic on pixels, which would delay input if it ran in the main thread.
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../failure.ts';
import { findLayout } from './layout.ts';
import { findMatches } from './match.ts';

const jobs = { findLayout, findMatches };
export type Jobs = typeof jobs;

parentPort?.on('message', async ({ job, args }: { job: keyof Jobs; args: unknown[] }) => {
  try {
    parentPort?.postMessage({ value: await Reflect.apply(jobs[job], undefined, args) });
  } catch (error) {
    parentPort?.postMessage({ error: messageOf(error) });
  }
});
