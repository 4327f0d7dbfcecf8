// Tasks as files in a repository.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJunit } from '../daemon/common.ts';
import { expectPassed, useStage } from '../replay/stage.ts';
import { until } from '../support/wait.ts';

const stage = useStage();

const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(join(stage.desktop.home, folder), { recursive: true, withFileTypes: true })
      .filter((it) => it.isFile())
      .map((it) => [it.name, readFileSync(join(it.parentPath, it.name), 'latin1')]),
  );

/** A command on a machine with no daemon and no display. */
function alone(...words: string[]) {
  const env = {
    DISPLAY: '',
    DBUS_SESSION_BUS_ADDRESS: '',
    REPRISE_HOME: join(stage.desktop.home, 'none'),
    REPRISE_PARAM_PIN: 'fig-heron',
  };
  const { child, done } = stage.product.spawnCli(words, { env });
  child.stdin.end();
  return Object.assign(done, { child });
}

test('a recorded task is a line for each step, the same at each export, and runs from its file after an edit', async () => {
  const { desktop, product, person } = stage;
  await desktop.open('mousepad', [desktop.write('note.txt', '')], /note\.txt/);
  const task = await product.learn(
    async () => {
      await person.type('Monday');
      await person.click({ role: 'menu', name: 'File' });
      await person.click({ role: 'menu item', name: /^Save\s*$/ });
      await until('the file', () => desktop.read('note.txt'));
    },
    { name: 'Note', params: { day: 'Monday' } },
  );
  await product.cli('export', 'Note', '-o', 'tasks/note.yaml');
  const first = filesIn('tasks');
  expect(first['note.yaml'].trim().split('\n')).toHaveLength(5 + task.steps.length);
  await product.cli('delete', 'Note');
  expect((await product.cli('import', 'tasks', '--yes')).code).toBe(0);
  expect((await product.get('/tasks/Note')).steps.map(({ id, ...step }) => step)).toEqual(
    task.steps.map(({ id, ...step }) => step),
  );
  expect(await product.cli('import', 'tasks/note.yaml')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('there already'),
  });
  await product.cli('export', '--all', '--yaml', '-o', 'tasks');
  expect(filesIn('tasks')).toEqual(first);

  desktop.write('tasks/note.yaml', first['note.yaml'].replace('text: "{{day}}"', 'text: "{{ day | upcase }}"'));
  expect((await product.cli('import', 'tasks', '--yes')).stderr).toContain('--replace');
  desktop.write('note.txt', '');
  const { stdout, stderr } = await alone('run', 'tasks', '--param', 'day=Friday', '--json');
  expect(stdout, stderr).not.toBe('');
  expectPassed(JSON.parse(stdout)[0]);
  expect(desktop.read('note.txt').trim()).toBe('FRIDAY');

  rmSync(join(desktop.home, 'tasks/note.evidence'), { recursive: true });
  expect(await alone('validate', 'tasks')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/note\.yaml: its evidence.*is missing/),
  });
});

test('a folder runs with its called tasks, secrets and files, and a failure is exit code 1', async () => {
  const { desktop } = stage;
  desktop.write(
    'suite/parts/unlock.yml',
    'name: Unlock\nparams: { pin: { secret: true, from: door } }\nsteps: [{ action: script, run: \'echo "$1" > pin\', args: ["{{pin}}"] }]',
  );
  desktop.write('suite/a.yaml', 'name: Enter\nsteps: [{ action: call, task: Unlock }]\nartifacts: [~/pin]');
  desktop.write(
    'suite/b.json',
    JSON.stringify({ name: 'Trip', steps: [{ action: 'script', run: 'echo stone >&2; exit 4' }] }),
  );
  desktop.write(
    'suite/a2.yaml',
    'name: Refused\nparams: { line: { default: "a\\nb" } }\nsteps: [{ action: type, text: "{{line}}", target: { role: entry, oneLine: true } }]',
  );
  const { code, stdout } = await alone(
    'run',
    'suite',
    '--junit',
    'out/junit.xml',
    '--report',
    'out/report.html',
    '--artifacts',
    'out',
  );
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/^passed .* Enter\n[\s\S]*\nfailed .* Trip\n[\s\S]*stone\n1 of 3 tasks passed/),
  ]);
  expect(
    readJunit(desktop.read('out/junit.xml')).map(({ name, failures, errors }) => `${name} ${failures} ${errors}`),
  ).toEqual(['Enter 0 0', 'Trip 1 0', 'Refused 0 1']);
  expect(desktop.read('out/Enter/pin')).toBe('fig-heron\n');
  expect(desktop.read('out/report.html')).toContain('data:image/jpeg');
});

test('a fault in any file is named with its line, and nothing runs', async () => {
  const { desktop } = stage;
  desktop.write('bad/a.yaml', 'name: Fine\nsteps: [{ action: script, run: touch ran }]');
  desktop.write(
    'bad/b.yaml',
    '\ufeffname: Typo\r\nsteps:\r\n  - { action: wait, ms: 1 }\r\n  - { action: type, text: "{{ now | dat }}" }\r\n',
  );
  desktop.write('bad/c.yaml', 'name: Lonely\nsteps: [{ action: call, task: Nobody }]');
  desktop.write('bad/d.yaml', 'name: Fine\nsteps: [{ action: wait, ms: 1 }]');
  mkdirSync(join(desktop.home, 'empty'));
  const [checked, ran] = await Promise.all([alone('validate', 'bad', 'empty'), alone('run', 'bad')]);
  expect([checked.code, ran.code, desktop.read('ran')]).toEqual([1, 2, undefined]);
  for (const fault of [
    /b\.yaml: line 4: .*dat/,
    /c\.yaml: .*"Nobody"/,
    /d\.yaml: .*same name/,
    /empty has no task files/,
  ])
    expect(checked.stderr).toMatch(fault);
});
