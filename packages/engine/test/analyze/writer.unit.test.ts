import { expect, test } from 'vitest';
import { writerOf } from '../../src/analyze/outcome/writer.ts';

const at = (second: number) => new Date(second * 1000).toISOString();

test.each([
  ['the typing', 2.5, 1],
  ['the Tab that left the field', 3.01, 2],
])('a file that was written during %s is checked after it', (_, second, index) => {
  const steps = ['click', 'type', 'key'].map((action, i) => ({ action, frames: [i] }));
  const frames = steps.map((_, i) => ({ index: i, at: at(i + 1), event: {}, window: { class: 'App' } }));
  const commits = [{ index: 0, from: at(1), frame: frames[0] }];
  expect(writerOf({ at: at(second), file: '~/refs.bib' }, steps, commits, frames)).toBe(index);
});
