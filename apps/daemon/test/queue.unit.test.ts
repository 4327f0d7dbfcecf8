import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FleetKey } from '../src/queue/fleet-key.ts';
import { Outbox } from '../src/worker/outbox.ts';

const key = new FleetKey('one');

test('a sealed value opens only with its key, in its context', () => {
  const sealed = key.seal('here', { password: 'hunter2' });
  expect(sealed.includes('hunter2')).toBe(false);
  expect(new FleetKey('one').open('here', sealed)).toEqual({ password: 'hunter2' });
  expect(key.open('there', sealed)).toBeUndefined();
  expect(new FleetKey('two').open('here', sealed)).toBeUndefined();
});

test('a sealed value that was changed or cut does not open', () => {
  const sealed = key.seal('here', 'value');
  fc.assert(
    fc.property(fc.nat(sealed.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
      const changed = Buffer.from(sealed);
      changed[at] ^= bits;
      expect([key.open('here', changed), key.open('here', sealed.subarray(0, at))]).toEqual([undefined, undefined]);
    }),
    { seed: 1 },
  );
});

test('an outbox delivers every report in order, though calls and answers get lost', async () => {
  const stored = [];
  let calls = 0;
  const outbox = new Outbox(async (offset, reports) => {
    if (++calls === 1) throw new Error('the call was lost');
    expect(offset).toBeLessThanOrEqual(stored.length);
    stored.push(...reports.slice(stored.length - offset));
    if (calls === 3) throw new Error('the answer was lost');
    return { ended: stored.length === 1200 };
  });
  const reports = Array.from({ length: 1200 }, (_, i) => ({ kind: 'screenshot' as const, name: `${i}`, jpeg: '' }));
  for (const report of reports) outbox.push(report);
  await outbox.closed;
  expect(stored).toEqual(reports);
});
