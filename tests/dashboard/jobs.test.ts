// Nested steps, the Runs pages and the YAML editor in real Chromium. The tasks here need no app.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { pause, SMALL, untilStep } from '../daemon/common.ts';
import { startBrowser } from '../support/browser.ts';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { type Product, startProduct, TOKEN } from '../support/product.ts';
import { type Visitor, visit } from './visitor.ts';

let desktop: TestDesktop;
let product: Product;
let browser: Awaited<ReturnType<typeof startBrowser>>;
let owner: Visitor;

beforeAll(async () => {
  [desktop, browser] = await Promise.all([startTestDesktop(SMALL), startBrowser()]);
  product = await startProduct(desktop);
  owner = await visit(browser, `${product.url}/#token=${TOKEN}`);
  await owner.see('No runs yet');
});

afterAll(async () => {
  await browser?.close();
  await product?.stop();
  await desktop?.stop();
});

const open = (path: string) => owner.page.goto(`${product.url}/#${path}`);

test('follows 1,000 rounds without fetching the run again, and opens the one that fails', async () => {
  const { page, press, see, status, picture, inspect } = owner;
  const rows = Array.from({ length: 1000 }, (_, i) => `INV-${i + 1},<b>${i}</b>`);
  const file = desktop.write('invoices.csv', ['Number,Amount', ...rows].join('\n'));
  const waitFor = (name: string) => ({ action: 'script', run: `until [ -e ~/${name} ]; do sleep 0.05; done` });
  const last = [
    { ...waitFor('go-on'), description: 'Wait for the clerk' },
    { action: 'script', run: 'exit 3' },
  ];
  const keep = [{ action: 'set', as: 'done', append: '{{row.Number}}' }];
  const decide = { action: 'if', when: { value: '{{row.Number}}', equals: 'INV-1000' }, steps: last, else: keep };
  const task = await product.create({
    name: 'Approve invoices',
    params: { clerk: { default: 'Ada' } },
    steps: [
      waitFor('begin'),
      { action: 'read', file, format: 'table', as: 'rows' },
      { action: 'each', in: 'rows', as: 'row', steps: [decide] },
    ],
    finally: [{ action: 'close' }],
  });
  await open(`/tasks/${task.id}`);
  for (const number of ['3.1.1', 'finally.1']) {
    await page.getByTitle(`Edit step ${number}`, { exact: true }).click();
    await page.getByRole('textbox', { name: 'Note', exact: true }).fill(`A note on ${number}`);
    await press('Save');
    await page.locator('.note').getByText(`A note on ${number}`).waitFor();
  }
  await inspect('task-nested');

  const run = await product.submit(task, { stepTimeoutMs: 100_000 });
  await untilStep(product, run);
  await open(`/runs/${run.id}`);
  await status('running');
  let fetches = 0;
  page.on('request', (request) => (fetches += Number(request.url().endsWith(`/runs/${run.id}`))));
  desktop.write('begin', '');
  await page.getByRole('region', { name: 'Step 3[1000].1.1' }).getByText('A note on 3.1.1').waitFor();
  await see('This step is being done');
  // The events that queued and started the run may each still cause one.
  expect(fetches).toBeLessThanOrEqual(2);

  desktop.write('go-on', '');
  await see('A script failed at step 3.1.2, round 1000');
  await picture('Screenshot: Found');
  const list = page.getByRole('list', { name: 'Steps' });
  expect(await list.getByRole('listitem').count()).toBeLessThan(100);
  await page.getByRole('row', { name: 'INV-2 <b>1</b>' }).waitFor();
  await see('done · 999 items');
  await inspect('run-rounds');

  const [download] = await Promise.all([page.waitForEvent('download'), press('Report')]);
  await download.saveAs(join(desktop.home, 'report.html'));
  const reader = await visit(browser, `file://${desktop.home}/report.html`);
  await reader.page.getByRole('region', { name: 'Step 3[1000].1.2' }).waitFor();
  await reader.page.getByRole('button', { name: 'Rounds 51 to 100' }).click();
  for (const key of ['Down', 'Right', 'Down', 'Down']) await reader.page.keyboard.press(`Arrow${key}`);
  await reader.page.getByRole('region', { name: 'Step 3[51].1.else.1' }).waitFor();
  await reader.page.close();

  await product.play(task, { dryRun: true });
  await owner.follow('Runs');
  await page.getByRole('row', { name: /failed.*clerk = Ada.*At step 3\.1\.2, round 1000.*main/ }).waitFor();
  await page.getByRole('row', { name: /passed.*A dry run/ }).waitFor();
});

test('uploads a file, asks for no stored secret, gives the artifact, and deletes the run', async () => {
  const { page, press, see, status, button } = owner;
  await product.must(204, 'PUT', '/secrets/erp', { value: 'never-shown' });
  const task = await product.create({
    name: 'Shout a file',
    params: { doc: { file: true }, password: { secret: true, from: 'erp' } },
    steps: [{ action: 'script', run: 'tr a-z A-Z < "$1" > ~/loud.txt', args: ['{{doc}}'] }],
    artifacts: ['~/loud.txt'],
  });
  await open(`/tasks/${task.id}`);
  await press('Run');
  await page.getByLabel('doc').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('tea') });
  expect(await page.getByLabel('password').count()).toBe(0);
  await press('Start the run');
  await status('passed');
  const [download] = await Promise.all([page.waitForEvent('download'), press('loud.txt (3 bytes)')]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual(['loud.txt', 'TEA']);

  await press('Run again');
  await page.getByRole('checkbox', { name: 'Isolated' }).check();
  await press('Start the run');
  await see(/, isolated$/);
  await status('passed');

  await product.must(204, 'DELETE', `/tasks/${task.id}`);
  await see('Version 1, since deleted');
  expect(await button('Run again').count()).toBe(0);
  await press('Delete');
  await press('Delete the run');
  await page.getByRole('heading', { name: 'Runs', level: 1 }).waitFor();
  expect((await product.get(`/runs?task=${task.id}`)).items).toHaveLength(1);
});

test('cancels what is queued, comes back to its place in the list, and shows the last picture of a crash', async () => {
  const { page, press, see, picture } = owner;
  const task = await product.create(pause(600_000));
  const first = await product.submit(task);
  for (let i = 0; i < 30; i++) await product.submit(task);
  await open(`/runs?task=${task.id}`);
  await press('Cancel queued runs');
  await press('Cancel them all');
  await page
    .getByRole('row', { name: /cancelled/ })
    .nth(29)
    .waitFor();

  await page.route('**/screenshots/*', (route) => route.abort());
  const link = page.getByRole('row', { name: /running/ }).getByRole('link');
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate('scrollY');
  expect(place).toBeGreaterThan(0);
  await link.click();
  await see('could not be loaded');
  await page.unrouteAll();
  await picture('Screenshot: Before');
  await page.goBack();
  await until('the place in the list', async () => (await page.evaluate('scrollY')) === place);

  await product.stop('SIGKILL');
  await product.start();
  await open(`/runs/${first.id}`);
  await see('The run was interrupted at step 1');
  await picture('Screenshot: The last that was seen');
});

test('keeps unsaved YAML, marks its faults, and carries it over to a newer version', async () => {
  const { page, press, follow, see, writeYaml, inspect } = owner;
  const task = await product.create(pause(111, { name: 'Edit me' }));
  const path = `/tasks/${task.id}`;
  const yaml: string = await product.must(200, 'GET', path, undefined, { accept: 'application/yaml' });
  const loaded = () => page.evaluate(`performance.getEntriesByName('${product.url}/editor.js').length`);
  await open(path);
  await see('Recent runs');
  expect(await loaded()).toBe(0);
  await follow('YAML');
  await writeYaml('name: Edit me\nsteps:\n  - action: wait\n    ms: soon\n    colour: red\n    ');
  await page.keyboard.type('timeo');
  await page.getByRole('option', { name: 'timeoutMs' }).click();
  await page.keyboard.type('5');
  await page.locator('.cm-lintRange-error').getByText('colour').waitFor();
  await press('Save as a new version');
  await page.getByRole('alert').getByText('Step 1: ms must be a number (line 4').waitFor();
  await page.locator('.cm-lineNumbers').getByText('6', { exact: true }).waitFor();
  await inspect('yaml');

  await writeYaml(yaml.replace('ms: 111', 'ms: 222 # slower'));
  await see('A task keeps no comments');
  await follow('Steps');
  await page.reload();
  await follow('YAML Unsaved');
  await see('222');
  await product.must(200, 'PUT', path, { ...task, name: 'Edited elsewhere' });
  await see('Version 2 was saved while you edited version 1');
  await inspect('yaml-conflict');
  await press('Keep both changes');
  await press('Save without the comments');
  await see('Recent runs');
  const merged = await product.get(path);
  expect(merged).toMatchObject({ name: 'Edited elsewhere', steps: [{ ms: 222 }, {}] });

  await page.getByTitle('Edit step 1').click();
  await page.getByRole('textbox', { name: 'Note', exact: true }).fill('Mine');
  const theirs = merged.steps.with(0, { ...merged.steps[0], ms: 333, note: 'Theirs' });
  await product.must(200, 'PUT', path, { ...merged, steps: theirs });
  await press('Save');
  await see('Meanwhile its note became "Theirs"');
  await press('Save');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect((await product.get(path)).steps[0]).toMatchObject({ ms: 333, note: 'Mine' });
  await follow('Versions');
  await see(/Edited step 1 · .* · by main/);
});

test("does not link to another daemon's run, nor to what a narrow token may not see", async () => {
  const busy = { name: 'west', pools: [], status: 'running', runId: 'elsewhere', detail: 'Their task' };
  await owner.page.route(/\/desktops(\?|$)/, (route) => route.fulfill({ json: { items: [busy], next: null } }));
  await open('/desktops');
  await owner.see('Their task, for another daemon');
  await owner.page.unrouteAll();

  const task = await product.create(pause(0));
  const { token } = await product.must(201, 'POST', '/tokens', { name: 'ci', run: [task.name] });
  await product.submit(task, { evolve: undefined }, { authorization: `Bearer ${token}` });
  const { page, follow, status } = await visit(browser, `${product.url}/#token=${token}`);
  await follow(task.name);
  await status('passed');
  expect(await page.getByRole('link').allInnerTexts()).toEqual(['Runs', 'API']);
  await page.close();
});

test('notices a daemon that hangs, and signs out in every tab', async () => {
  const context = await browser.newContext();
  const [one, other] = [await context.newPage(), await context.newPage()];
  await context.clock.install();
  await one.goto(`${product.url}/#token=${TOKEN}`);
  await one.getByRole('heading', { name: 'Runs' }).waitFor();
  const warning = one.getByText('The daemon does not answer');
  const passTimeUntil = (shows: boolean) =>
    until('the warning to change', async () => {
      await context.clock.runFor(1000);
      return (await warning.isVisible()) === shows;
    });
  process.kill(product.pid, 'SIGSTOP');
  await passTimeUntil(true).finally(() => process.kill(product.pid, 'SIGCONT'));
  await passTimeUntil(false);

  await other.goto(product.url);
  await other.getByRole('button', { name: 'Sign out' }).click();
  await one.getByLabel('Token').waitFor();
  await context.close();
});
