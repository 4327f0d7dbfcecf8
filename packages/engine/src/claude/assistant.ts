import { Failure } from '../failure.ts';
import type { Assistant, ReplayJob } from '../replay/types.ts';
import type { Vision } from '../vision/vision.ts';
import type { Claude } from './client.ts';
import { judge } from './judge.ts';
import { claudeLocator } from './locator.ts';
import { mayShowSecret, SECRET_ON_SCREEN } from './privacy.ts';

/** Claude's part in one run. */
export function createAssistant(
  claude: Claude,
  vision: Vision,
  job: Pick<ReplayJob, 'task' | 'params' | 'called'>,
): Assistant {
  const { task } = job;
  if ([task, ...Object.values(job.called ?? {})].some(mayShowSecret)) {
    const note = `Claude is not asked: ${SECRET_ON_SCREEN}`;
    return {
      locator: { name: 'claude', locate: async () => ({ kind: 'blind', note, explains: true }) },
      judge: async (progress) => void progress.log(note),
    };
  }
  const params = Object.fromEntries(Object.entries(job.params).filter(([name]) => !task.params?.[name]?.secret));
  return {
    locator: claudeLocator(claude, vision),
    async judge(progress, look, step) {
      if (!step && !task.successCriteria) return undefined;
      try {
        return await judge(progress, claude, look, { task, params, step });
      } catch (error) {
        progress.check();
        if (!(error instanceof Failure)) throw error;
        progress.log(`Not verified. ${error.message}`);
        return undefined;
      }
    },
  };
}
