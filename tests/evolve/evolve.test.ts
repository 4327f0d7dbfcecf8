// Tasks that get faster, are edited and are shared, with no model.
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHROMIUM_FLAGS, startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { type Product, startProduct } from '../support/product.ts';

let desktop: TestDesktop;
let product: Product;
let person: ReturnType<typeof createPerson>;

beforeAll(async () => {
  desktop = await startTestDesktop();
  product = await startProduct(desktop);
  person = createPerson(desktop);
});

afterAll(async () => {
  await product?.stop();
  await desktop?.stop();
});

const proposalsOf = async (task, status = 'pending') =>
  (await product.get(`/proposals?task=${task.id}&status=${status}`)).items;
const proposal = (task, status?: string) => until('a proposal', async () => (await proposalsOf(task, status))[0]);

async function pass(task, options = {}) {
  const run = await product.play(task, { evolve: true, ...options });
  expect(run.error).toBeNull();
  return run;
}

/** Passes three times, and approves the script that is then offered. */
async function graduate(task, prepare = async () => {}) {
  for (let passes = 0; passes < 3; passes++) {
    expect(await proposalsOf(task)).toEqual([]);
    await prepare();
    expect((await pass(task)).steps.map(({ locator }) => locator)).not.toContain('script');
  }
  await product.must(200, 'POST', `/proposals/${(await proposal(task)).id}/approve`);
  await prepare();
}

const byScript = ({ steps }) => steps.map(({ locator }) => locator);

describe('graduation', () => {
  test('a terminal task gives the same files by script, and keeps its UI steps', async () => {
    desktop.write('.bashrc', "PS1='$ '\n");
    await desktop.open('xfce4-terminal', ['--disable-server'], /Terminal/);
    await person.see({ role: 'terminal', text: /\$/ });
    const demonstrate = async () => {
      await person.type('seq 2 >> "log.txt"');
      await person.press('Return');
    };
    const task = await product.learn(demonstrate, { name: 'Count', params: { file: 'log.txt' } });
    expect(task.analysis.skipped).toContain('ANTHROPIC_API_KEY is not set');
    await graduate(task);
    const params = { file: `it's "$new".txt` };
    // The second step is the learned check of the file.
    expect(byScript(await pass(task, { params }))).toEqual(['script', null]);
    expect([desktop.read(params.file), desktop.read('log.txt')]).toEqual(['1\n2\n', '1\n2\n'.repeat(4)]);
    await proposal(task, 'kept');

    const { version } = await product.get('/tasks/Count');
    expect(byScript(await pass(task, { params, evolve: false }))).not.toContain('script');
    expect([desktop.read(params.file), (await product.get('/tasks/Count')).version]).toEqual(['1\n2\n1\n2\n', version]);
  });

  test('a file-manager task gives the same files by script, which never overwrites', async () => {
    const inbox = join(desktop.home, 'Inbox');
    async function prepare() {
      await desktop.closeApps();
      rmSync(inbox, { recursive: true, force: true });
      desktop.write('Inbox/draft.txt', 'draft');
      await desktop.useListView();
      await desktop.open('thunar', [inbox], /^Inbox/);
      await person.see({ name: 'draft.txt' });
    }
    await prepare();
    const demonstrate = async () => {
      await person.click({ role: 'table cell', name: 'draft.txt' });
      await person.press('F2');
      await person.see({ role: 'push button', name: 'Rename' });
      await person.press('ctrl+a');
      await person.type('final.txt');
      await person.press('Return');
      await person.see({ role: 'table cell', name: 'final.txt' });
    };
    const task = await product.learn(demonstrate, { name: 'Rename', params: { to: 'final.txt' } });
    await graduate(task, prepare);
    expect(byScript(await pass(task))).toEqual(['script', null]);
    expect(readdirSync(inbox)).toEqual(['final.txt']);

    desktop.write('Inbox/draft.txt', 'another');
    expect((await product.play(task, { evolve: true })).error.message).toContain('exists already');
    expect(desktop.read('Inbox/final.txt')).toBe('draft');
  });

  test('a copy and an address graduate too', async () => {
    await desktop.closeApps();
    const visits = [];
    const site = createServer((request, response) => response.end(`<title>Visit ${visits.push(request.url)}</title>`));
    await once(site.listen(0, '127.0.0.1'), 'listening');
    const keys = (...chords: string[]) => chords.map((chord) => ({ action: 'key', keys: chord }));
    const task = await product.create({
      name: 'Copy and open',
      evolution: 'auto',
      params: { id: { default: 'old' } },
      steps: [
        ...[
          { action: 'window', app: 'mousepad' },
          ...keys('ctrl+a'),
          { action: 'type', text: 'Order {{id}}' },
          ...keys('ctrl+a', 'ctrl+c'),
        ],
        ...[{ action: 'window', app: 'chromium', args: CHROMIUM_FLAGS }, ...keys('ctrl+l')],
        ...[{ action: 'type', text: `http://127.0.0.1:${site.address().port}/{{id}}` }, ...keys('Return')],
      ],
    });
    try {
      for (let passes = 0; passes < 3; passes++) await pass(task);
      await until('both scripts', async () => (await proposalsOf(task, 'approved')).length === 2);
      expect(byScript(await pass(task, { params: { id: 'new' } }))).toEqual(['script', 'script']);
      await until('the page', () => visits.includes('/new'));
      expect(await desktop.run('xclip', '-o', '-selection', 'clipboard')).toBe('Order new');
    } finally {
      await desktop.closeApps();
      site.close().closeAllConnections();
    }
  });

  test('a rejected or overtaken proposal changes nothing', async () => {
    await desktop.open('xfce4-terminal', ['--disable-server'], /Terminal/);
    const entering = (text: string) => [
      { action: 'window', app: 'xfce4-terminal', cwd: '~' },
      { action: 'type', text },
    ];
    const task = await product.create({ name: 'Touch', steps: entering('touch a\n') });
    for (let passes = 0; passes < 3; passes++) await pass(task);
    const first = await proposal(task);
    await product.must(200, 'PUT', '/tasks/Touch', { name: 'Touch', steps: entering('touch b\n') });
    expect((await product.request('POST', `/proposals/${first.id}/approve`)).json.code).toBe('version_conflict');

    for (let passes = 0; passes < 3; passes++) await pass(task);
    expect((await product.cli('reject', (await proposal(task)).id)).code).toBe(0);
    await pass(task);
    expect((await product.get(`/proposals?task=Touch`)).items.map(({ status }) => status)).toEqual([
      'rejected',
      'stale',
    ]);
    expect((await product.get('/tasks/Touch')).version).toBe(2);
  });
});

test("a passing run refreshes a target's picture, unless it is told not to evolve", async () => {
  const ask = async (scale: string) => {
    await desktop.closeApps();
    desktop.launch('zenity', ['--question', '--title=Sure'], { GDK_DPI_SCALE: scale });
    await person.see({ name: 'Yes' });
  };
  await ask('1');
  const task = await product.learn(() => person.click({ name: 'Yes' }), { name: 'Agree' });
  await ask('1.6');
  await pass(task, { evolve: false });
  await ask('1.6');
  await pass(task);
  const { target } = (await until('a new version', () => product.get('/tasks/Agree/versions/2'))).steps.at(-1);
  expect(target.box.height).toBeGreaterThan(task.steps.at(-1).target.box.height);
  expect((await product.request('GET', `/images/${target.image}`)).bytes.readUInt32BE(20)).toBe(target.box.height);
  expect((await product.get('/tasks/Agree')).version).toBe(2);
});

describe('edit', () => {
  const edit = (sed: string) => product.spawnCli(['edit', 'Pause'], { env: { EDITOR: `sed -i '${sed}'` } }).done;

  test('saves a new version with its diff', async () => {
    await product.create({ name: 'Pause', steps: [{ action: 'wait', ms: 5 }] });
    expect((await edit('s/ms: 5/ms: 6/')).stdout).toContain('Saved as version 2');
    expect((await edit('s/nothing/else/')).stdout).toContain('Nothing was changed');
    expect((await product.cli('history', 'Pause', '--diff')).stdout).toMatch(/^\+ +ms: 6$/m);
  });

  test('names the line and field of a fault, and keeps the edit', async () => {
    const { code, stderr } = await edit('s/ms: 6/ms: soon/');
    const lines = readFileSync(stderr.match(/kept in (.*)/)[1], 'utf8').split('\n');
    expect(code).toBe(2);
    expect(stderr).toContain(`line ${lines.findIndex((line) => line.includes('soon')) + 1}: steps[0].ms`);
  });
});

describe('sharing', () => {
  test("a library moves to another user's home with its images, and shows its commands", async () => {
    const script = {
      action: 'script',
      run: `cp "$1" ${desktop.home}/copy`,
      args: [`${desktop.home}/a`, `${desktop.home}-not/b`],
    };
    await product.create({ name: 'Copy/Paste', evolution: 'auto', params: { key: { secret: true } }, steps: [script] });
    expect((await product.cli('export', 'Agree', 'Copy/Paste', '-o', 'library')).code).toBe(0);
    expect(readdirSync(join(desktop.home, 'library'))).toEqual(['agree.reprise.json', 'copy-paste.reprise.json']);

    const home = join(desktop.env.TMPDIR, 'other');
    desktop.write('../tmp/other/.keep', '');
    const other = await startProduct({ env: { ...desktop.env, HOME: home } });
    try {
      const library = join(desktop.home, 'library');
      const declined = await other.cli('import', library);
      expect([declined.code, (await other.get('/tasks')).items]).toEqual([1, []]);
      expect(declined.stdout).toMatch(/zenity --question[\s\S]*cp "\$1"/);
      expect((await other.cli('import', library, '--yes')).code).toBe(0);
      expect(await other.get('/tasks/Copy%2FPaste')).toMatchObject({
        evolution: 'propose',
        params: { key: { secret: true } },
        steps: [{ run: `cp "$1" ${home}/copy`, args: [`${home}/a`, `${desktop.home}-not/b`] }],
      });
      const { image } = (await other.get('/tasks/Agree')).steps.at(-1).target;
      expect((await other.request('GET', `/images/${image}`)).status).toBe(200);
      expect(await other.cli('import', library)).toMatchObject({ code: 0, stderr: '' });
    } finally {
      await other.stop();
    }
  });

  test('a file with a BOM and CRLF is taken, and one with a forged image is not', async () => {
    const shared = await product.get('/tasks/Agree/export');
    const saved = `\ufeff${JSON.stringify(shared, null, 1).replaceAll('\n', '\r\n')}`;
    await product.must(201, 'POST', '/tasks/import?name=Copy', saved);
    const images = Object.fromEntries(Object.keys(shared.images).map((id) => [id, 'AAAA']));
    expect((await product.must(400, 'POST', '/tasks/import?name=Forged', { ...shared, images })).detail).toContain(
      'images.',
    );
  });
});
