import type { TaskPreview } from '@reprise/schema';
import { expect, test } from 'vitest';
import { faultIn, paramsRequest, ticksIn, typedLinesIn } from '../src/recordings/typed-lines.ts';

const texts = ['{{who}}', 'Dear Ada', '{{password}}', '{{row.Sum}}'];
const preview = {
  steps: texts.map((text, i) => ({ action: 'type', text, frames: [i + 1] })),
  analysis: { values: { who: 'Ada' } },
} as unknown as TaskPreview;
const [lines, ticks] = [typedLinesIn(preview), ticksIn(preview)];

test("the earlier task's parameters are ticked, and secrets and a row's cells are not asked about", () => {
  expect(lines.map(({ text }) => [text, ticks.has(text)])).toEqual([
    ['Ada', true],
    ['Dear Ada', false],
  ]);
});

test('an unticked line stays as it was typed, and an unticked parameter goes', () => {
  expect(paramsRequest(lines, ticks, new Map())).toEqual({ params: { who: 'Ada' }, dropParams: [], keepLiteral: [2] });
  expect(paramsRequest(lines, new Map(), ticks)).toEqual({ params: {}, dropParams: ['who'], keepLiteral: [] });
});

test('two lines may share a parameter only with the same value', () => {
  const withSecond = (value: string) => new Map([...ticks, ['Dear Ada', [{ name: 'who', value }]]]);
  expect(faultIn(withSecond('Ada'))).toBeUndefined();
  expect(faultIn(withSecond('Dear'))).toBe('Two parameters have the name who');
});
