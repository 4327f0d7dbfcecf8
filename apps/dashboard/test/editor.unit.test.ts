import { expect, test } from 'vitest';
import { commentLinesIn } from '../src/editor/lint.ts';
import { mergeEdit } from '../src/editor/merge.ts';

const yamlOf = (version: number, ...times: number[]) =>
  `name: Wait\nsteps:\n${times.map((ms) => `  - action: wait\n    ms: ${ms}\n`).join('')}version: ${version}\n`;

test('an edit is carried over to a newer version, also among steps that look alike', () => {
  expect(mergeEdit(yamlOf(1, 5, 1, 1, 1), yamlOf(1, 5, 1, 1, 9), yamlOf(2, 7, 5, 1, 1, 1))).toBe(
    yamlOf(2, 7, 5, 1, 1, 9),
  );
  expect(mergeEdit(yamlOf(1, 1, 2, 3, 4), yamlOf(1, 2, 3, 4), yamlOf(2, 1, 2, 3, 4, 5))).toBe(yamlOf(2, 2, 3, 4, 5));
});

test('two changes to one line are not merged', () => {
  expect(mergeEdit(yamlOf(1, 1), yamlOf(1, 2), yamlOf(2, 3))).toBeUndefined();
});

test('a # inside a text is no comment', () => {
  expect(commentLinesIn('# one\na: "# no"\nrun: |\n  # no\nb: x#no # five\n')).toEqual([1, 5]);
});
