import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { freePort, type Product, startProduct } from '../support/product.ts';
import { marksOn, openTerminal, tallyTask } from '../support/tally.ts';
import { pause, readJunit, SMALL } from './common.ts';

let desktop: TestDesktop;
let product: Product;

const expectMarks = (...marks: string[]) => expect.poll(() => marksOn(desktop), { timeout: 10_000 }).toEqual(marks);

function answering(input: string, words: string[], env = {}) {
  const { child, done } = product.spawnCli(words, { env });
  child.stdin.end(input);
  return done;
}

beforeAll(async () => {
  desktop = await startTestDesktop(SMALL);
  product = await startProduct(desktop);
  await openTerminal(desktop);
});

afterEach(() => void desktop.write('tally', ''));

afterAll(async () => {
  await product?.stop();
  await desktop?.closeApps();
  await desktop?.stop();
});

test('setup checks each part, names an app that cannot be seen, and stores a key', async () => {
  const xterm = await desktop.open('xterm', ['-T', 'Blind'], /Blind/);
  const { code, stdout } = await answering('sk-test-123\n', ['setup']);
  await desktop.run('xdotool', 'windowkill', xterm.id);
  for (const part of ['display', 'screen', 'input', 'accessibility', 'Redis', 'Claude', 'daemon'])
    expect(stdout).toMatch(new RegExp(`^ok +${part} `, 'm'));
  expect(stdout).toMatch(/^note +apps +XTerm \("Blind"\)/m);
  expect([code, await desktop.run('cat', join(product.home, 'env'))]).toEqual([0, 'ANTHROPIC_API_KEY=sk-test-123']);
  await desktop.run('rm', join(product.home, 'env'));

  const wayland = await answering('', ['setup'], { DISPLAY: '', HOME: '/nonexistent', XDG_SESSION_TYPE: 'wayland' });
  expect(wayland).toMatchObject({ code: 1, stdout: expect.stringMatching(/Wayland[\s\S]*serve --virtual/) });
});

test('record asks, shows the steps and saves; the task is listed, played and analyzed again', async () => {
  const person = createPerson(desktop);
  const recording = product.spawnCli(['record', 'Greet']);
  await until('the recording', () => recording.seen.stderr.includes('Recording'));
  await person.click({ role: 'terminal' });
  await person.type('echo hello >>~/tally');
  await person.press('Return');
  recording.child.kill('SIGINT');
  recording.child.stdin.end('Says hello\nThe tally grows\nword=nowhere\nword=hello\ny\n');
  const recorded = await recording.done;
  expect(recorded).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('echo {{word}}'),
    stderr: expect.stringContaining('nowhere'),
  });

  expect((await product.cli('play', 'Greet', '-p', 'word=a=b')).stdout).toMatch(/^passed: /m);
  await expectMarks('hello', 'a=b');
  expect((await product.cli('list')).stdout).toMatch(/^Greet +[\d :-]+ passed +1 +\d+$/m);
  expect((await product.cli('runs', 'Greet')).stdout).toMatch(/Greet .* passed/);
  expect((await product.cli('show', 'Greet')).stdout).toMatch(
    /Says hello\nSucceeds when: The tally grows[\s\S]*word = "hello"/,
  );

  const task = await product.get('/tasks/Greet');
  task.steps.at(-1).note = 'Sends it';
  await product.must(200, 'PUT', '/tasks/Greet', task);
  const again = JSON.parse((await product.cli('analyze', '--yes', '--json', '-p', 'greeting=hello')).stdout);
  expect(again).toMatchObject({ id: task.id, version: 3, description: 'Says hello', params: { greeting: {} } });
  expect(again.steps.at(-1).note).toBe('Sends it');

  await product.must(200, 'PUT', '/tasks/Greet', { ...again, steps: [...again.steps, { action: 'wait', ms: 5 }] });
  expect(await product.cli('analyze', '--yes')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--replace'),
  });
  const asked = product.spawnCli(['analyze']);
  asked.child.stdin.end('\n\n\n');
  expect((await asked.done).stderr).toMatch(/which was added[\s\S]*lose those edits\?[\s\S]*No task was saved/);
  const replaced = JSON.parse((await product.cli('analyze', '--yes', '--json', '--replace')).stdout);
  expect(replaced).toMatchObject({ version: 5, params: { greeting: {} }, steps: { length: again.steps.length } });
});

test('a recording ends when its `record` is killed, or when `analyze` names it', async () => {
  const statusOf = async (id: string) => (await product.get(`/recordings/${id}`)).status;
  const killed = product.spawnCli(['record', '--yes']);
  await until('the recording', () => killed.seen.stderr.includes('Recording'));
  const [orphan] = (await product.get('/recordings')).items;
  killed.child.kill('SIGKILL');
  await expect.poll(() => statusOf(orphan.id), { timeout: 10_000 }).toBe('stopped');

  const { id } = await until('a free desktop', () => product.must(201, 'POST', '/recordings'));
  expect((await product.cli('record', '--yes')).stderr).toContain(`reprise analyze ${id}`);
  await product.cli('analyze', '--yes');
  expect(await statusOf(id)).toBe('recording');
  await product.cli('analyze', id, '--yes');
  expect(await statusOf(id)).toBe('stopped');
});

describe('play', () => {
  test('exits 0, 1 or 2, and writes JUnit', async () => {
    await product.create({
      name: '-- check \x1b[2J',
      params: { file: {} },
      steps: [{ action: 'expect', file: '~/{{file}}' }],
    });
    const play = (...words: string[]) => product.cli('play', '--timeout', '0.2', ...words, '--', '-- check \x1b[2J');
    expect(JSON.parse((await play('-p', 'file=tally', '--json')).stdout)).toMatchObject({ status: 'passed' });
    expect(await play('-p', 'file=none', '--junit', 'out/junit.xml')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('expectation_failed'),
    });
    expect(readJunit(desktop.read('out/junit.xml'))).toMatchObject([{ failures: '1' }]);
    expect(await play()).toMatchObject({ code: 2, stderr: expect.stringContaining('--param file=') });
    expect(await play('-p', 'file=x', '--confidence', '85')).toMatchObject({ code: 2 });
    expect(await product.cli('play', 'Nothing')).toMatchObject({ code: 2, stderr: expect.stringContaining('Nothing') });
    for (const command of ['play', 'show'])
      expect(await product.cli(command, '')).toMatchObject({ code: 2, stderr: expect.stringContaining('is empty') });
    expect(await answering('', ['play', 'x'], { REPRISE_URL: `http://127.0.0.1:${await freePort()}` })).toMatchObject({
      code: 2,
    });
    expect((await product.cli('list')).stdout).not.toContain('\x1b');
  });

  test('Ctrl+C cancels the run', async () => {
    const { name } = await product.create(pause(60_000));
    const { child, done } = product.spawnCli(['play', name, '--json']);
    await until('the run', async () => (await product.get(`/runs?task=${name}&status=running`)).items.length);
    child.kill('SIGINT');
    const { code, stdout } = await done;
    expect([code, JSON.parse(stdout).status]).toEqual([1, 'cancelled']);
  });

  test('takes a secret from the environment, and goes step by step or sends nothing', async () => {
    await product.create({ ...tallyTask('Secret'), params: { mark: { secret: true } } });
    const env = { REPRISE_PARAM_MARK: 'hush' };
    expect((await answering('', ['play', 'Secret', '--dry-run', '--from', '2'], env)).code).toBe(0);
    expect((await answering('\nq\n', ['play', 'Secret', '--step'], env)).code).toBe(1);
    const { code, stdout } = await answering('\nc\n', ['play', 'Secret', '--step', '--json'], env);
    expect([code, JSON.parse(stdout).map(({ steps }) => steps.map(({ order }) => order))]).toEqual([0, [[1], [2, 3]]]);
    expect(stdout).not.toContain('hush');
    await expectMarks('hush');
  });

  test('--each goes on where it stopped, and repeats no row', async () => {
    await product.create(tallyTask('Rows', { action: 'expect', file: '~/gate-{{mark}}' }));
    desktop.write('rows.csv', 'Marks for May;\r\n;\r\nMARK;Remark\r\n007;x\r\nb;y\r\n007;z\r\nc;\r\n');
    const each = ['play', 'Rows', '--each', 'rows.csv'];
    desktop.write('gate-007', '');
    const first = product.spawnCli(each);
    await expectMarks('007', 'b');
    first.child.kill('SIGKILL');
    expect(await product.cli(...each)).toMatchObject({ code: 2, stderr: expect.stringContaining('--resume') });

    desktop.write('gate-b', '');
    const resumed = await product.cli(...each, '--resume', '--timeout', '3', '--junit', 'rows.xml');
    expect([resumed.code, resumed.stdout.match(/^line \d +\w+/gm).map((it) => it.replace(/ +/g, ' '))]).toEqual([
      1,
      ['line 4 passed', 'line 5 passed', 'line 6 passed', 'line 7 failed'],
    ]);
    expect(readJunit(desktop.read('rows.xml')).map(({ failures }) => failures)).toEqual(['0', '0', '0', '1']);
    await expectMarks('007', 'b', '007', 'c');

    desktop.write('gate-c', '');
    expect((await product.cli(...each, '--retry-failed')).code).toBe(0);
    await expectMarks('007', 'b', '007', 'c', 'c');
  });

  test('--each checks the whole file before the first row', async () => {
    await product.create({ ...tallyTask('Checked'), params: { mark: {}, city: { default: 'Oslo' } } });
    for (const [rows, cause] of [
      ['mark,ctiy\na,Rome\n', '"ctiy"'],
      ['mark\na\n"b\nc"\n', 'line 3'],
    ]) {
      desktop.write('bad.csv', rows);
      expect(await product.cli('play', 'Checked', '--each', 'bad.csv')).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(cause),
      });
    }
    desktop.write('some.csv', 'mark\na\n');
    const each = ['play', 'Checked', '--each', 'some.csv'];
    expect(await product.cli(...each, '--restart', '--idempotency-key', 'k')).toMatchObject({ code: 2 });
    expect((await product.get('/runs?task=Checked')).items).toEqual([]);
    expect(await product.cli(...each)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('no column for city'),
    });
  });
});
