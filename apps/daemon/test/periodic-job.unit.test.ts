import { expect, test } from 'vitest';
import { startPeriodicJob } from '../src/system/periodic-job.ts';
import { driveClock } from './stores.ts';

test('triggers during the work are merged into one more round, and none begins after the stop', async () => {
  const advance = driveClock();
  const began: number[] = [];
  const job = startPeriodicJob(
    1000,
    () => {
      began.push(performance.now());
      return new Promise((resolve) => setTimeout(resolve, 100));
    },
    expect.unreachable,
  );
  expect(began).toEqual([]);
  for (let i = 0; i < 3; i++) job.trigger();
  await advance(1050);
  job.trigger();
  job.stop();
  await advance(5000);
  expect(began).toEqual([0, 100, 1000]);
});
