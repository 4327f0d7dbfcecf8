import type { StepResult } from '@reprise/schema';
import { expect, test } from 'vitest';
import { outlineRows, placeOf } from '../src/runs/outline.ts';

const result = (path: string, status = 'passed') => ({ path, status, durationMs: 1 }) as StepResult;
const shown = (steps: StepResult[], folds: [string, boolean][] = []) =>
  outlineRows(steps, new Map(folds)).map(({ depth, title, key }) => ' '.repeat(depth) + (title ?? key));

test('each step lies under the step or the round that holds it', () => {
  const paths = ['1', '1.else.1', '2', '2[3].1', '2[3].1.1', '2[3].1.finally.1', '12', 'finally.1', 'finally.1.1'];
  expect(
    shown(
      paths.map((path) => result(path)),
      [['2[3]', true]],
    ),
  ).toEqual([
    '1',
    ' 1.else.1',
    '2',
    ' Round 3',
    '  2[3].1',
    '   2[3].1.1',
    '   2[3].1.finally.1',
    '12',
    'finally.1',
    ' finally.1.1',
  ]);
});

test.each(['failed', 'running', 'cancelled'])('of 1,000 rounds, only the one that is %s is open', (status) => {
  const rounds = Array.from({ length: 1000 }, (_, i) => result(`1[${i + 1}].1`, i === 999 ? status : 'passed'));
  const rows = shown([result('1', status), ...rounds]);
  expect(rows).toHaveLength(1 + 20 + 50 + 1);
  expect([rows[1], ...rows.slice(-3)]).toEqual([' Rounds 1 to 50', '  Round 999', '  Round 1000', '   1[1000].1']);
});

test('a step is placed by its number and its rounds', () => {
  expect(placeOf(result('2[7].1[3].else.2'))).toBe('step 2.1.else.2, round 7 / 3');
  expect(placeOf({ order: 4 } as StepResult)).toBe('step 4');
});
