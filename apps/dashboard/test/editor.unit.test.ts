import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commentLinesIn, faultsIn } from '../src/editor/lint.ts';
import { mergeEdit } from '../src/editor/merge.ts';
import { SchemaGuide } from '../src/editor/schema.ts';

const ROOT = new URL('../../../', import.meta.url);
const read = (path: string) => readFileSync(new URL(path, ROOT), 'utf8');
const guide = new SchemaGuide(JSON.parse(read('task.schema.json')));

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

test('nothing is underlined in the examples, or in what the daemon adds to a task', () => {
  const examples = readdirSync(new URL('examples', ROOT)).filter((name) => name.endsWith('.yaml'));
  expect(examples).not.toEqual([]);
  const stored = `${yamlOf(1, 5)}id: a\nformatVersion: 2\nrecordingId: null\nwarnings: []\n`;
  for (const text of [stored, ...examples.map((name) => read(`examples/${name}`))])
    expect(faultsIn(text, guide)).toEqual([]);
});

test.each([
  ['{action: wait, ms: 1, sm: 2}', 'sm', 'There is no field "sm" here'],
  ['{action: wait}', 'action', '"ms" is missing'],
  ['{action: repeat, max: 2, steps: [{action: scroll, direction: in}]}', 'in', 'Choose from up, down'],
  ['{action: type, text: {{file}}}', '{{file}}', 'Put quotes around'],
])('in %s, %s is underlined', (step, marked, message) => {
  const text = `name: A\nsteps:\n  - ${step}\n`;
  expect(faultsIn(text, guide).map((it) => [text.slice(it.from, it.to), it.message])).toEqual([
    [marked, expect.stringContaining(message)],
  ]);
});
