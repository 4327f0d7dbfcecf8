import { expect, test } from 'vitest';
import { TaskInput } from '../src/index.ts';

const WAIT = { action: 'wait', ms: 1 };
const LIST = { action: 'set', as: 'rows', value: [] };
const loop = (...steps) => ({ action: 'each', in: 'rows', as: 'row', steps });
const nested = (depth: number) => (depth ? { action: 'repeat', max: 1, steps: [nested(depth - 1)] } : WAIT);
const faultsOf = (steps, more = {}) =>
  TaskInput.safeParse({ name: 'Test', steps, ...more }).error?.issues.map(({ message }) => message);

test.each([
  [[{ action: 'break' }], 'break belongs inside'],
  [[loop(WAIT)], 'no earlier step gives a list'],
  [[LIST, loop(WAIT), { action: 'type', text: '{{row}}' }], 'uses {{row}}'],
  [[LIST, loop(loop(WAIT))], 'variable of a loop around it'],
  [[{ action: 'set', as: 'x' }], 'one of value, append'],
  [[{ action: 'if', when: { all: [{ equals: 'x' }] }, steps: [WAIT] }], 'a check needs one of'],
  [[{ action: 'if', when: { value: '{{x}}' }, steps: [WAIT] }], 'uses {{x}}'],
  [[{ action: 'expect', text: 'a', above: 1 }], 'above goes with'],
  [[{ action: 'expect', value: 'a', matches: '(' }], 'matches: Invalid regular expression'],
  [[{ action: 'read', as: 'x' }], 'a read step needs one of'],
  [[{ action: 'read', as: 'x', sql: { database: 'sqlite:a', query: "select '{{now}}'" } }], 'give the values in args'],
  [[{ action: 'expect', http: { url: 'http://a.example', body: 'x' } }], 'a GET has no body'],
  [[{ action: 'script', run: 'true', format: 'json' }], 'format goes with as'],
  [[LIST, { action: 'if', when: { value: 'rows.size' }, steps: [WAIT] }], 'Write {{rows.size}}'],
  [[{ action: 'expect', sql: { database: 'sqlite:a', query: 'select count(*) from a' } }], 'always gives a row'],
  [[nested(9)], 'at most 8 deep'],
])('%j is refused', (steps, message) => expect(faultsOf(steps)).toEqual([expect.stringContaining(message)]));

test.each([
  [{ params: { a: { from: 'erp' } } }, 'goes with secret: true'],
  [{ params: { a: { file: true, default: 'x' } } }, 'has no default'],
  [{ finally: [{ action: 'break' }] }, 'break belongs inside'],
  [{ formatVersion: 3 }, 'newer release'],
])('a task with %j is refused', (more, message) =>
  expect(faultsOf([WAIT], more)).toEqual([expect.stringContaining(message)]),
);

test('the deepest nesting is allowed, and so is a list before its first append', () => {
  expect(
    faultsOf([nested(8), { action: 'type', text: '{{done}}' }, { action: 'set', as: 'done', append: 1 }]),
  ).toBeUndefined();
});
