import { expect, test } from 'vitest';
import { joinEvidence } from '../src/task-files/evidence.ts';

test("a target's order among its twins goes once its words are edited", () => {
  const words = { role: 'check box', name: 'Use' };
  const order = { index: 1, count: 3, digest: '0'.repeat(64) };
  const evidence = { steps: { a: { action: 'click', target: { ...words, order } } } };
  const joined = (target: object) => joinEvidence({ id: 'a', action: 'click', target }, evidence);
  expect(joined(words)).toHaveProperty('target', { ...words, order });
  expect(joined({ ...words, near: 'Sizes' })).toHaveProperty('target', { ...words, near: 'Sizes' });
});
