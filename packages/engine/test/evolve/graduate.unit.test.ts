// Which steps graduate, and what their scripts do to real files.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fill } from '@reprise/schema';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { graduations } from '../../src/evolve/graduate.ts';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'reprise-test-'));
});
afterEach(() => rmSync(home, { recursive: true }));

const env = () => ({ PATH: process.env.PATH, HOME: home });
const write = (name: string, text = name) => writeFileSync(join(home, name), text);
const read = (name: string) => readFileSync(join(home, name), 'utf8');
const tree = () => readdirSync(home, { recursive: true }).sort();
const key = (keys: string) => ({ action: 'key', keys });
const type = (text: string, target?: object) => ({ action: 'type', text, target });
const click = (role: string, name: string, more = {}) => ({ action: 'click', target: { role, name }, ...more });
const offer = async (steps, params = {}) => (await graduations({ name: 'task', params, steps }, env()))[0];

function run({ after: [{ shell = 'sh', run, args }] }, values = {}, more = {}) {
  return spawnSync(`/bin/${shell}`, ['-c', run, 'reprise', ...args.map((arg) => fill(arg, values))], {
    cwd: home,
    env: { ...env(), ...more },
    encoding: 'utf8',
  });
}

describe('a terminal', () => {
  const TERMINAL = { action: 'window', app: 'xterm', cwd: '~' };
  const entering = (...lines: string[]) => [TERMINAL, ...lines.flatMap((line) => [type(line), key('Return')])];

  test('a parameter stays one argument, in any quotes', async () => {
    const change = await offer(entering(`printf '%s|' a{{v}} "b{{v}}" 'c{{v}}' {{v}}`));
    expect(change.after[0].fallback).toEqual(change.before);
    const values = fc.array(fc.constantFrom(...` '"\\$\`*;&|()!#é`, '$(touch x)', '$HOME', 'a'), { maxLength: 8 });
    fc.assert(
      fc.property(values, (parts) => {
        const v = parts.join('');
        expect(run(change, { v }).stdout).toBe(`a${v}|b${v}|c${v}|${v}|`);
      }),
      { seed: 1, numRuns: 40 },
    );
    expect(run(change, { v: '~/x' }).stdout).toBe(`a~/x|b~/x|c~/x|${home}/x|`);
    expect(tree()).toEqual([]);
  });

  test('commands share a shell, and stop at the first that fails', async () => {
    const change = await offer(entering('mkdir -p a', 'cd {{dir}}', 'echo hi > b 2>&1 && cat b;'));
    expect([run(change, { dir: 'nowhere' }).status, tree()]).toEqual([1, ['a']]);
    expect([run(change, { dir: 'a' }).status, tree()]).toEqual([0, ['a', 'a/b']]);
  });

  test('only a script that has done nothing says that it could not start', async () => {
    const change = await offer(entering('touch made', `sh -c 'exit 75'`));
    expect([run(change, {}, { PATH: home }).status, tree()]).toEqual([75, []]);
    expect([run(change).status, tree()]).toEqual([1, ['made']]);
  });

  test.each([
    'll',
    'rm x',
    'true; greet',
    'ssh host ls',
    'nice -n 5 sudo ls',
    'python3',
    'export A=1',
    'echo $TOKEN',
    'echo $(ll)',
    'sleep 9 &',
    '!!',
    'echo "open',
    '{{v}} x',
    'no-such-program',
  ])('%s does not graduate', async (line) => {
    write('.bashrc', "alias ll='ls -l' rm='rm -i'\ngreet() { :; }\n");
    expect(await offer(entering('true', line))).toBeUndefined();
  });

  test('nor does a remote shell, a secret, a raw parameter, or a window that is needed later', async () => {
    expect(await offer([TERMINAL, type('ls\n', { role: 'terminal', program: 'ssh' })])).toBeUndefined();
    expect(await offer(entering('echo {{v}}'), { v: { secret: true } })).toBeUndefined();
    expect(await offer(entering('echo {{v}}'), { v: { raw: true } })).toBeUndefined();
    expect(await offer([...entering('date'), { action: 'expect', text: '20' }])).toBeUndefined();
    expect(
      await offer([...entering('date'), { action: 'window', app: 'mousepad' }, TERMINAL, key('ctrl+shift+c')]),
    ).toBeUndefined();
    expect((await offer([...entering('date'), { action: 'expect', file: '~/x' }])).before).toHaveLength(3);
  });

  test("variables that only the person's shell has make it wait for a person", async () => {
    write('.bashrc', 'export CLOUD_PROFILE=test\n');
    expect(await offer(entering('date'))).toMatchObject({
      needsPerson: true,
      reason: expect.stringContaining('CLOUD_PROFILE'),
    });
  });
});

describe('a file manager', () => {
  const FILES = { action: 'window', app: 'thunar', document: '~' };
  const item = (name: string, more = {}) => click('table cell', name, more);
  const RENAME = [FILES, item('a.txt'), key('F2'), key('ctrl+a'), type('{{to}}'), key('Return')];

  test('creates, renames and moves', async () => {
    write('a.txt');
    write('-b.txt');
    const change = await offer([
      ...[FILES, key('ctrl+shift+n'), type('{{dir}}\n')],
      ...[item('a.txt', { button: 'right' }), click('menu item', 'Rename…'), type('c'), click('push button', 'Rename')],
      { action: 'drag', target: item('-b.txt').target, to: item('{{dir}}').target },
      ...[item('c.txt'), key('ctrl+x'), item('{{dir}}', { count: 2, effect: { title: true } }), key('ctrl+v')],
      ...[click('menu', 'File'), click('menu', 'Create Document'), click('menu item', 'Empty File'), type('new\n')],
    ]);
    expect(run(change, { dir: '$x y' }).status).toBe(0);
    expect(tree()).toEqual(['$x y', '$x y/-b.txt', '$x y/c.txt', '$x y/new']);
  });

  test.each(['taken', 'folder', 'dangling', '../out', '..', ''])('never overwrites or strays: %j', async (to) => {
    write('a.txt');
    write('taken');
    mkdirSync(join(home, 'folder'));
    symlinkSync('nowhere', join(home, 'dangling'));
    const before = tree();
    expect([run(await offer(RENAME), { to }).status, tree(), read('taken')]).toEqual([1, before, 'taken']);
  });

  test('leaves a missing file to the UI steps, and a step that it does not know alone', async () => {
    expect(run(await offer(RENAME), { to: 'b' }).status).toBe(75);
    expect(await offer([...RENAME, key('Delete')])).toBeUndefined();
    expect(await offer([...RENAME, item('photo.jpg', { count: 2, effect: { opened: {} } })])).toBeUndefined();
  });
});

test('an address graduates, but not a search, nor a page that is worked on', async () => {
  const opening = (text: string) => [
    { action: 'window', app: 'chromium', args: ['--user-data-dir=/p'] },
    key('ctrl+l'),
    type(text),
    key('Return'),
  ];
  const { after } = await offer(opening('https://example.test/{{id}}'));
  expect(after[0].args).toEqual(['chromium', '--user-data-dir=/p', 'https://example.test/{{id}}']);
  expect(await offer(opening('{{anything}}'))).toBeUndefined();
  expect(await offer([...opening('example.test'), click('link', 'Next')])).toBeUndefined();
});
