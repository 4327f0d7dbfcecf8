// What goes into a run and what comes out: servers, databases, secrets, files, and outputs across a crash.
import { join } from 'node:path';
import { Readable } from 'node:stream';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { expectProblem, readJunit, SMALL } from '../daemon/common.ts';
import { expectFailed, expectPassed, handWritten, storedAnywhere, useStage } from '../replay/stage.ts';
import { startPostgres } from '../support/postgres.ts';
import { TOKEN } from '../support/product.ts';
import { startReceiver } from '../support/receiver.ts';
import { until } from '../support/wait.ts';

const stage = useStage(SMALL);
const YAML = { 'content-type': 'application/yaml' };
const AWKWARD = 'a&b="c"/d?#{{now}} ü';

const script = (run: string, more = {}) => ({ action: 'script', run, ...more });
const play = async (steps, params = {}, request = {}) =>
  stage.product.play(await handWritten(stage, steps, params), request);

async function server() {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  return receiver;
}

describe('http', () => {
  test('a value stays data in an address, a JSON body and a form, and cannot add a header', async () => {
    const { url, calls } = await server();
    const ask = (more) => ({
      action: 'read',
      as: 'answer',
      http: { url: `${url}/x/{{v}}?q={{v}}`, method: 'POST', ...more },
    });
    const bodies = [{ name: '{{v}}' }, '{"name": "{{v}}"}', 'name={{v}}'];
    expectPassed(
      await play(
        bodies.map((body) => ask({ body })),
        { v: { default: AWKWARD } },
      ),
    );
    expect(calls[0].url).toBe(`/x/${encodeURIComponent(AWKWARD)}?q=${encodeURIComponent(AWKWARD)}`);
    expect([
      JSON.parse(calls[0].body),
      JSON.parse(calls[1].body),
      Object.fromEntries(new URLSearchParams(calls[2].body)),
    ]).toEqual(Array(3).fill({ name: AWKWARD }));
    expectFailed(
      await play([ask({ headers: { 'x-name': '{{v}}' } })], { v: { default: 'a\r\nx-admin: 1' } }),
      'invalid_value',
    );
    expect(calls).toHaveLength(3);
  });

  test('a GET is asked until it holds, and anything else only once', async () => {
    const receiver = await server();
    const { url, calls } = receiver;
    receiver.answer = () => (calls.length < 3 ? [404] : [200, 'paid']);
    expect((await play([{ action: 'expect', http: { url }, equals: 'paid' }])).proof).toBe('http');
    for (const answer of [[500], [200, 'open'], [307, '', { location: '/again' }]]) {
      calls.length = 0;
      receiver.answer = () => answer;
      expectFailed(
        await play([{ action: 'expect', http: { url, method: 'POST' }, equals: 'paid' }]),
        'expectation_failed',
      );
      expect(calls).toHaveLength(1);
    }
    await play([{ action: 'read', as: 'x', http: { url, method: 'DELETE' } }], {}, { dryRun: true });
    expect(calls).toHaveLength(1);
  });

  test('an error status is not taken for an absent text', async () => {
    const receiver = await server();
    receiver.answer = () => [503];
    const check = { http: { url: receiver.url }, contains: 'paid', absent: true };
    expectFailed(
      await play([{ action: 'if', when: check, steps: [script('touch paid-again')] }]),
      'expectation_failed',
    );
    expect(stage.desktop.read('paid-again')).toBeUndefined();
  });
});

describe('sql', () => {
  const read = (database: string, query: string, more = {}) => ({
    action: 'read',
    as: 'rows',
    format: 'table',
    sql: { database, query, ...more },
  });

  test('SQLite is only read, and a query that never ends is stopped', async () => {
    const db = new Sqlite(join(stage.desktop.home, 'shop.db'));
    onTestFinished(() => void db.close());
    db.exec("create table stock (id, item); insert into stock values (9007199254740993, 'Bolt'), (7, null)");
    const ask = (query: string, more = {}) => play([{ ...read('sqlite:~/shop.db', query, more), timeoutMs: 3000 }]);
    expect((await ask('select * from stock where id >= ?', { args: [7] })).outputs.rows).toEqual([
      { id: '9007199254740993', item: 'Bolt' },
      { id: 7, item: null },
    ]);
    const endless = 'with recursive n(i) as (select 1 union all select i + 1 from n) select';
    for (const query of [
      'delete from stock returning id',
      'select 1; delete from stock',
      "vacuum into 'copy.db'",
      `${endless} count(*) from n`,
    ])
      expectFailed(await ask(query), 'read_failed');
    expectFailed(await ask(`${endless} i from n`), 'limit_exceeded');
    expect(db.prepare('select count(*) from stock').pluck().get()).toBe(2);
  });

  test('PostgreSQL is only read, with a password that is a stored secret', async () => {
    const password = 'p@ss/word#1';
    const { port, admin, stop } = await startPostgres(password);
    onTestFinished(stop);
    await admin.query(
      "create table paid (id serial, day date, amount numeric); insert into paid (day, amount) values ('2025-03-01', 1.10)",
    );
    await stage.product.must(204, 'PUT', '/secrets/db', { value: password });
    const ask = (query: string, more = {}) =>
      play([read(`postgres://admin:{{pw}}@127.0.0.1:${port}/postgres`, query, more)], {
        pw: { secret: true, from: 'db' },
      });
    expect((await ask('select * from paid where day = $1', { args: ['2025-03-01'] })).outputs.rows).toEqual([
      { id: 1, day: '2025-03-01', amount: '1.10' },
    ]);
    for (const query of ['delete from paid', 'select 1; commit; delete from paid', "select nextval('paid_id_seq')"])
      expectFailed(await ask(query), 'read_failed');
    expect((await admin.query('select * from paid')).rowCount).toBe(1);
    expect([password, encodeURIComponent(password)].flatMap((it) => storedAnywhere(stage, it))).toEqual([]);
  });
});

test('a secret that is not stored refuses the run, and a caller may give another', async () => {
  const { product, desktop } = stage;
  const task = await handWritten(stage, [script('printf %s "$1" > got', { args: ['{{pin}}'] })], {
    pin: { secret: true, from: 'bank' },
  });
  expectProblem(
    await product.request('POST', `/tasks/${task.id}/runs`),
    400,
    'invalid_param',
    'reprise secret set bank',
  );
  await product.must(204, 'PUT', '/secrets/bank', { value: 'stored' });
  await product.play(task, { params: { pin: 'given' } });
  expect(desktop.read('got')).toBe('given');
  expect((await product.cli('secret', 'list')).stdout).toMatch(/^bank /m);
  await product.cli('secret', 'remove', 'bank');
  expectProblem(await product.request('DELETE', '/secrets/bank'), 404, 'not_found');
});

test('a file parameter takes only an upload, whose name is no path and whose size is limited', async () => {
  const { product } = stage;
  const task = await handWritten(stage, [script('cat "$1"', { args: ['{{doc}}'] })], { doc: { file: true } });
  expectProblem(
    await product.request('POST', `/tasks/${task.id}/runs`, { params: { doc: '../token' } }),
    400,
    'invalid_param',
    'POST /files',
  );
  for (const name of ['..', '..%2Fx', 'a%0Ab'])
    expectProblem(await product.request('POST', `/files?name=${name}`, 'x'), 400, 'invalid_request', 'name');
  const body = Readable.from(Array(101).fill(Buffer.alloc(2 ** 20)));
  const answer = await fetch(`${product.url}/files?name=big`, {
    method: 'POST',
    body,
    duplex: 'half',
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  expect([answer.status, (await answer.json()).detail]).toEqual([413, 'A file has at most 100 MB']);
});

test('a failed run gives back its files too, and too many of them fail a run', async () => {
  const { product } = stage;
  const run = (name: string, source: string) =>
    product.create({ name, steps: [script(source)], artifacts: ['~/made/**/*.txt'] }).then(product.play);
  const failed = await run('Twins', 'mkdir -p made/a made/b; echo 1 > made/a/x.txt; : > made/b/x.txt; exit 1');
  expect(failed.artifacts).toEqual([
    { name: 'x.txt', size: 2 },
    { name: 'x (2).txt', size: 0 },
  ]);
  expect(await product.get(`/runs/${failed.id}/artifacts/x.txt`)).toBe('1\n');
  expectFailed(await run('Many', 'for n in $(seq 101); do : > made/$n.txt; done'), 'limit_exceeded');
});

test('a loop that a crash cuts off shows its rounds and keeps its outputs, and is not gone on with', async () => {
  const { product, desktop } = stage;
  const round = [
    script('echo "$1" >> rounds; [ "$1" != c ] || sleep 60', { args: ['{{row}}'] }),
    { action: 'set', as: 'done', append: '{{row}}' },
  ];
  const task = await handWritten(stage, [
    { action: 'set', as: 'all', value: ['a', 'b', 'c', 'd'] },
    { action: 'each', in: 'all', as: 'row', steps: round },
  ]);
  const { id } = await product.submit(task);
  await until(
    'the third round',
    async () =>
      (await product.get(`/runs/${id}`)).steps.at(-1).path === '2[3].1' && desktop.read('rounds')?.includes('c'),
  );
  await product.stop('SIGKILL');
  const killedAt = new Date().toISOString();
  await product.start();
  const run = await product.get(`/runs/${id}`);
  expect(run).toMatchObject({ status: 'interrupted', outputs: { done: ['a', 'b'] } });
  expect(run.endedAt < killedAt).toBe(true);
  expect(run.steps.map(({ path, status }) => `${path} ${status}`).join()).toBe(
    '1 passed,2 failed,2[1].1 passed,2[1].2 passed,2[2].1 passed,2[2].2 passed,2[3].1 failed',
  );
  expect(readJunit(await product.get(`/runs/${id}/junit.xml`))[0]).toMatchObject({ tests: '6', failures: '1' });

  const rest = await product.cli('play', task.id, '--from', '2', '--round', '4', '--outputs', id);
  expect(rest.stdout).toMatch(/running +For each row in all\n.*passed.* 2\[4\]\.1 Run the script/);
  expect([rest.stdout.includes('done = ["a","b","d"]'), desktop.read('rounds')]).toEqual([true, 'a\nb\nc\nd\n']);
});

test('a run does the versions of called tasks that it was submitted with, and they travel with an export', async () => {
  const { product, desktop } = stage;
  const word = (value: string) => ({ name: 'Word', steps: [{ action: 'set', as: 'word', value }] });
  await product.create(word('old'));
  const caller = await product.create({ name: 'Caller', steps: [{ action: 'call', task: 'Word', as: 'got' }] });
  await product.submit(await handWritten(stage, [{ action: 'expect', file: 'gate' }]));
  const queued = await product.submit(caller);
  await product.must(200, 'PUT', '/tasks/Word', word('new'));
  expectProblem(await product.request('DELETE', '/tasks/Word'), 409, 'in_use');
  desktop.write('gate', '');
  expect((await product.ended(queued)).outputs).toEqual({ got: { word: 'old' } });

  const exported = await product.get('/tasks/Caller/export');
  await product.must(200, 'PUT', '/tasks/Word', word('mine'));
  expectProblem(await product.request('POST', '/tasks/import?name=Copy', exported), 409, 'name_taken', 'Word');
  await product.request('DELETE', '/tasks/Word');
  expectProblem(await product.request('POST', '/tasks/Caller/runs'), 400, 'invalid_request', 'no such task');
  expect((await product.play(await product.must(201, 'POST', '/tasks/import?name=Copy', exported))).outputs).toEqual({
    got: { word: 'new' },
  });
});

test('a placeholder that is not valid is warned of with its line, and one of format 1 stays text', async () => {
  const { product } = stage;
  const echo = (text: string) =>
    `params: { name: { default: Ash } }\nsteps:\n  - { action: script, run: 'echo "$1"', args: ["${text}"] }\n`;
  const typo = await product.must(201, 'POST', '/tasks', `name: Typo\n${echo('{{ name | upcsae }}')}`, YAML);
  expect(typo.warnings).toEqual([expect.stringMatching(/^line 4: Step 1: .*upcsae/)]);
  expectProblem(await product.request('POST', '/tasks/Typo/runs'), 400, 'invalid_request', 'upcsae');
  const old = await product.must(
    201,
    'POST',
    '/tasks',
    `name: Old\nformatVersion: 1\n${echo('{{ name | upcase }} {{name}}')}`,
    YAML,
  );
  expect((await product.play(old)).steps[0].log).toEqual(['{{ name | upcase }} Ash']);
  expectProblem(
    await product.request('POST', '/tasks/import', { reprise: 3, task: old, images: {} }),
    400,
    'invalid_request',
    'newer release',
  );
});
