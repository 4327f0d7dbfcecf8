import { UnreachableError } from '@reprise/client';
import { expect, test } from 'vitest';
import { TaskRunner } from '../src/commands/play/runner.ts';

test('the last events of a run that ended while the daemon was away are still told, once', async () => {
  const events = ['run.started', 'step.finished', 'step.finished', 'run.finished'].map((type, i) => ({
    type,
    seq: i + 1,
  }));
  const client = {
    runs: { get: async () => ({ status: 'passed' }) },
    events: {
      async *ofRun(_, { after }) {
        yield* events.slice(after, after ? undefined : 2);
        if (!after) throw new UnreachableError('The daemon has gone');
      },
    },
  };
  const told = [];
  await new TaskRunner(client).follow({ id: 'one' }, ({ seq }) => told.push(seq), { explainsWait: false });
  expect(told).toEqual([1, 2, 3, 4]);
});
