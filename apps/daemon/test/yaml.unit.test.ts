import { TaskInput } from '@reprise/schema';
import { afterAll, expect, test } from 'vitest';
import { buildApi } from '../src/api.ts';
import { withLinesFirst } from '../src/http/validation.ts';
import { parseYaml } from '../src/http/yaml.ts';

const access = { token: 'full', readToken: 'read', host: '127.0.0.1', allowedHosts: [], allowedOrigins: [] };
const app = await buildApi({ desktopName: 'here' } as never, access);
afterAll(() => app.close());

const TASK = 'name: Pause\nsteps:\n  - {action: wait, ms: 1}\n';

test.each([
  ['more steps', `${TASK}---\n  - {action: wait, ms: 2}\n`, 4],
  ['a second task', `---\n${TASK}\n---\n${TASK}`, 6],
  ['words on the line of the dashes', `${TASK}--- more`, 4],
  ['a document after an empty one', `${TASK}---\n---\nname: Other\n`, 4],
  ['a document after a line of dots', `${TASK}...\nname: Other\n`, 5],
])('YAML that goes on with %s is refused, with the line', async (_, payload, line) => {
  const headers = { authorization: 'Bearer full', 'content-type': 'application/yaml' };
  for (const request of [
    { method: 'POST', url: '/tasks' },
    { method: 'PUT', url: '/tasks/Pause' },
  ]) {
    expect((await app.inject({ ...request, headers, payload })).json()).toMatchObject({
      status: 400,
      code: 'malformed_body',
      detail: expect.stringContaining(`line ${line}: a second document`),
    });
  }
});

test.each([
  ['a leading ---', `---\n${TASK}`],
  ['a trailing ---', `${TASK}---`],
  ['only comments after a ---', `${TASK}--- # the end\n\n  # really\n...\n`],
  ['a trailing --- and Windows line ends', `${TASK}---\n`.replaceAll('\n', '\r\n')],
  ['a --- inside a text', `description: |\n  one\n  ---\n  two\n${TASK}`],
])('YAML with %s is one task', (_, text) => {
  expect(parseYaml(text, TaskInput).value).toMatchObject({ name: 'Pause', steps: [{ ms: 1 }] });
});

test.each([
  ['  - {action: wait, ms: soon}', 'Step 2: ms must be a number (line 4: steps[1].ms)'],
  ['  - {action: wait}', 'Step 2: ms is missing (line 4: steps[1].ms)'],
  ['  - {action: wait, ms: -1}', 'Step 2: ms must be at least 0'],
  ['  - {action: key, keys: ""}', 'Step 2: keys must not be empty'],
  ['  - {action: jump}', 'Step 2: action must be one of window, click,'],
  ['  - action: close\n    colour: red', 'Step 2: it has no field "colour" (line 5: steps[1])'],
  ['  - {action: click, target: {near: {}}}', 'Step 2: target.near must be a text or a list'],
  ['  - {action: break}', 'Step 2: break belongs inside each or repeat (line 4: steps[1])'],
  [
    '  - action: if\n    when: {value: a}\n    steps: [{action: close}]\n    else: [{action: scroll, direction: in}]',
    'Step 2.else.1: direction must be one of up, down',
  ],
  ['finally: []', 'line 4: finally must not be empty'],
  ['params: {1st: {}}', 'line 4: params.1st: '],
  [
    '  - action: type\n    text: {{file}}',
    'Step 2: text needs quotes around it, because it begins with {{. Write it like "{{file}}" (line 5: steps[1].text)',
  ],
  ['  - action: type\n    text: {{file}}.txt', 'Step 2: text needs quotes'],
  ['  - {action: set, as: copy, value: {{now}}}', 'Step 2: value needs quotes'],
])('a fault is told in plain words (%#)', (more, detail) => {
  expect(() => parseYaml(`${TASK}${more}\n`, TaskInput)).toThrow(detail);
});

test("after a file's name, each fault begins with its line", () => {
  expect(withLinesFirst('line 1: name is missing; Step 2: ms is missing (line 4: steps[1].ms)')).toBe(
    'line 1: name is missing; line 4: Step 2: ms is missing (steps[1].ms)',
  );
});
