// The dashboard in real Chromium, against a real daemon and desktop. The tests build on each other.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { pause } from '../daemon/common.ts';
import { startBrowser } from '../support/browser.ts';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { copyLastRun } from '../support/many-runs.ts';
import { saveFromMenu } from '../support/note.ts';
import { createPerson } from '../support/person.ts';
import { freePort, type Product, startProduct, TOKEN } from '../support/product.ts';
import { type Visitor, visit } from './visitor.ts';

const READ_TOKEN = 'read-token-0123456789abcdef0123456789abcdef';
const MARKUP = '</script><b id="markup">Tom & "Jerry"</b>';

let desktop: TestDesktop;
let product: Product;
let browser: Awaited<ReturnType<typeof startBrowser>>;
let owner: Visitor;
let otherPort: number;

beforeAll(async () => {
  [desktop, browser, otherPort] = await Promise.all([
    startTestDesktop({ width: 1100, height: 700 }),
    startBrowser(),
    freePort(),
  ]);
  product = await startProduct(desktop, {
    REPRISE_DESKTOP: 'office',
    REPRISE_POOLS: 'linux',
    REPRISE_READ_TOKEN: READ_TOKEN,
    REPRISE_ALLOWED_ORIGINS: `http://127.0.0.1:${otherPort}`,
  });
});

afterAll(async () => {
  await browser?.close();
  await product?.stop();
  await desktop?.stop();
});

test('`reprise open` gives the browser a link that signs in once, and holds no token', async () => {
  const opener = desktop.write('opener', '#!/bin/sh\nprintf %s "$1" > "$HOME/link"\n');
  await desktop.run('chmod', '+x', opener);
  expect((await product.spawnCli(['open'], { env: { BROWSER: opener } }).done).code).toBe(0);
  const link = await until('the link', () => desktop.read('link'));
  expect(link).not.toContain(TOKEN);
  owner = await visit(browser, link);
  await owner.see('No runs yet');
  expect(owner.page.url()).toBe(`${product.url}/#/`);
  await owner.inspect('empty');

  const late = await visit(browser, link);
  await late.see('This link is used up');
  await late.page.getByLabel('Token').fill('wrong');
  await late.press('Sign in');
  await late.see('This is not a token of this daemon');
  await late.inspect('sign-in');
  await late.page.close();
});

test('records, makes a task with a parameter, and runs it', async () => {
  const { page, press, follow, see, status, picture, inspect } = owner;
  await desktop.open('mousepad', [], /Mousepad/, [120, 60, 760, 480]);
  await follow('Recordings');
  await press('Record');
  await page.getByLabel('Name').fill('Save a note');
  await press('Start recording');
  await see('Do the task now');

  const person = createPerson(desktop, { pauseMs: 250, keyMs: 15 });
  await person.type('Buy milk');
  await person.click({ role: 'menu', name: 'File' });
  await see('Type "Buy milk"');
  await status('recording');
  await inspect('recording-live');
  await saveFromMenu(desktop, person);
  await press('Stop');

  await page.getByRole('checkbox', { name: '~/monday.txt' }).check();
  await page.getByLabel('Parameter').fill('file');
  await page.getByLabel('The part that varies').fill('monday.txt');
  await inspect('recording');
  await press('Make the task');
  await picture('The target of step 3');

  await desktop.closeApps();
  await press('Run');
  await page.getByLabel('file', { exact: true }).fill('tuesday.txt');
  await inspect('run-form');
  await press('Start the run');
  await status('passed');
  expect(desktop.read('tuesday.txt')?.trim()).toBe('Buy milk');

  await page.getByRole('list', { name: 'Steps' }).getByRole('button').first().click();
  for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  await page.getByRole('region', { name: 'Step 3' }).getByText('(atspi)').waitFor();
  const before = await (await picture('Screenshot: Before')).boundingBox();
  const mark = await page.locator('.mark').first().boundingBox();
  const menu = await person.see({ role: 'menu', name: 'File' });
  expect(Math.abs(((mark.x - before.x) / before.width) * 1100 - menu.x)).toBeLessThan(3);
  expect(Math.abs(((mark.y - before.y) / before.height) * 700 - menu.y)).toBeLessThan(3);
  await picture('Screenshot: After');
  await inspect('run');
});

test('explains a failed run, and gives it as a report that needs nothing else', async () => {
  const { page, press, follow, see, status, picture, inspect } = owner;
  await follow(/^Version/);
  await page.getByTitle('Edit step 4').click();
  await page.getByRole('textbox', { name: 'Note', exact: true }).fill('The second Save in the menu');
  await press('Save');
  await see('The second Save in the menu');

  await follow('YAML');
  const yaml = await product.must(200, 'GET', '/tasks/Save a note', undefined, { accept: 'application/yaml' });
  await owner.writeYaml(yaml.replace(/name: Save As.*/, 'name: Save As PDF'));
  await press('Save as a new version');
  await see('"Save As PDF"');

  await press('Run');
  await page.getByLabel('Seconds a step may take').fill('4');
  await press('Start the run');
  await status('failed');
  await see('The target was not found at step 4');
  await page.getByRole('row', { name: /Save As/ }).waitFor();
  await picture('Screenshot: Recorded');
  await picture('Screenshot: Found');
  await inspect('failure');

  const [download] = await Promise.all([page.waitForEvent('download'), press('Report')]);
  const file = join(desktop.home, download.suggestedFilename());
  await download.saveAs(file);
  const reader = await visit(browser, `file://${file}`);
  await reader.see('The target was not found at step 4');
  await reader.picture('Screenshot: Recorded');
  await reader.picture('Screenshot: Found');
  await reader.inspect('report');
  await reader.page.getByTitle('Enlarge').nth(1).click();
  await reader.inspect('enlarged');
  expect([...reader.origins]).toEqual([]);
  await reader.page.close();

  await follow(/^Version/);
  await follow('Versions');
  await see(/^\+ +name: Save As PDF/);
  await inspect('versions');
  await press('Roll back to 2');
  await see('Rolled back to version 2');
});

test('marks a step that a weak locator found', async () => {
  const { follow, see, inspect } = owner;
  await desktop.closeApps();
  const run = await product.play(await product.get('/tasks/Save a note'), { locators: ['image'], to: 3 });
  expect(run.error).toBeNull();
  await follow('Steps');
  await see('By image in 1 of 3');
  await see('Passed, of 2 runs');
  await see('50%');
  await inspect('task');
});

test('shows a proposal as it comes, and approves it', async () => {
  const { page, press, follow, see, inspect } = owner;
  const key = (keys: string) => ({ action: 'key', keys });
  const steps = [
    { action: 'window', app: 'mousepad' },
    key('ctrl+a'),
    { action: 'type', text: 'Order 7' },
    key('ctrl+a'),
    key('ctrl+c'),
  ];
  const task = await product.create({ name: 'Copy', steps });
  await page.goto(`${product.url}/#/tasks/${task.id}/proposals`);
  await see('No proposals');
  for (let passes = 0; passes < 3; passes++) expect((await product.play(task, { evolve: true })).error).toBeNull();
  await see('A faster way');
  await inspect('proposal');
  await press('Approve');
  await see('It is on trial');
  await follow('Steps');
  await page.getByRole('list', { name: 'Steps' }).locator('pre').waitFor();
});

test('shows the screen live, cancels a run, and runs it again', async () => {
  const { page, press, follow, status, picture, inspect } = owner;
  await product.submit(await product.create({ ...pause(600_000), name: 'Wait a while' }));
  await follow('Desktops');
  const live = await picture("This desktop's screen, live");
  await page.getByRole('link', { name: 'Wait a while' }).waitFor();
  await inspect('desktops');
  const shown = await live.screenshot();
  await desktop.closeApps();
  await until('the live view to change', async () => !shown.equals(await live.screenshot()));

  await follow('Wait a while');
  await press('Cancel');
  await status('cancelled');
  await press('Run again');
  await press('Start the run');
  await status('running');
  await press('Cancel');
  await status('cancelled');
  expect((await product.get('/runs?status=cancelled')).items).toHaveLength(2);
});

test('shows names as text, on the page and in the report of `play`', async () => {
  const steps = [{ action: 'wait', ms: 0, description: MARKUP, note: MARKUP }];
  await product.create({ name: MARKUP, description: MARKUP, params: { who: { default: MARKUP } }, steps });
  const rows = desktop.write('rows.csv', 'who\nAda\n<b id=markup>Bob</b>\n');
  expect((await product.cli('play', MARKUP, '--each', rows, '--report', 'out/report.html')).code).toBe(0);
  const reader = await visit(browser, `file://${desktop.home}/out/report.html`);
  await reader.page.getByLabel('2 of 2 runs passed').selectOption({ index: 1 });
  await reader.see('who = <b id=markup>Bob</b>');
  await reader.picture('Screenshot: After');

  for (const section of ['Tasks', 'Runs']) {
    await owner.follow(section);
    await owner.page.getByRole('link', { name: MARKUP }).first().waitFor();
    await owner.inspect(section.toLowerCase());
    await owner.follow(MARKUP);
    await owner.page.getByRole('heading', { name: MARKUP, level: 1 }).waitFor();
    expect(await owner.page.locator('#markup').count()).toBe(0);
  }
  expect(await reader.page.locator('h1').textContent()).toBe(MARKUP);
  expect(await reader.page.locator('#markup').count()).toBe(0);
  await reader.page.close();
});

test('offers the read-only token no action, and no idle screen', async () => {
  const { page, follow, see, press } = await visit(browser, product.url);
  await page.getByLabel('Token').fill(READ_TOKEN);
  await press('Sign in');
  await see('Read-only');
  const actions = page.getByRole('button', { name: /^(Run|Run again|Record|Delete|Edit|Roll back.*|Make the task)$/ });
  for (const [section, detail] of [
    ['Runs', 'Found by'],
    ['Recordings', 'Just before frame'],
    ['Tasks', 'Recent runs'],
  ]) {
    await follow(section);
    await page.getByRole('heading', { name: section, level: 1 }).waitFor();
    expect(await actions.count()).toBe(0);
    await follow('Save a note');
    await see(detail);
    expect(await actions.count()).toBe(0);
  }
  await follow('Versions');
  await see('Version 1');
  expect(await actions.count()).toBe(0);
  await follow('Desktops');
  await see('only while a task runs');
  await press('Sign out');
  await page.reload();
  await page.getByLabel('Token').waitFor();
  await page.close();
});

test('asks before a new analysis drops an edit, and keeps the parameter', async () => {
  const { page, press, see } = owner;
  const task = await product.get('/tasks/Save a note');
  const steps = [...task.steps, { action: 'wait', ms: 5 }];
  const { version } = await product.must(200, 'PUT', `/tasks/${task.id}`, { ...task, steps });
  await page.goto(`${page.url().split('#')[0]}#/recordings/${task.recordingId}`);
  await press('Make the task');
  await page.getByRole('alert').getByText('would lose').waitFor();
  expect((await product.get(`/tasks/${task.id}`)).version).toBe(version);

  await page.getByRole('checkbox', { name: 'Replace the task' }).check();
  await press('Make the task');
  await see('Recent runs');
  expect(await product.get(`/tasks/${task.id}`)).toMatchObject({ version: version + 1, params: { file: {} } });
});

test('catches up after the daemon was away, and loads one page of 10,000 runs', async () => {
  const { page, follow, see } = owner;
  await follow('Recordings');
  await see('stopped');
  await owner.inspect('recordings');
  await follow('Runs');
  const rows = page.locator('tbody tr');
  await rows.first().waitFor();
  await product.stop();
  await see('This page catches up');
  await owner.inspect('offline');
  copyLastRun(product.home, 10_000);
  await product.start();
  await product.play(await product.create({ ...pause(0), name: 'After the break' }));
  await rows.first().filter({ hasText: 'After the break' }).filter({ hasText: 'passed' }).waitFor();
  expect([await rows.count(), await page.getByText('This page catches up').count()]).toEqual([50, 0]);

  await page.getByRole('combobox', { name: 'Status' }).selectOption('failed');
  await expect.poll(() => rows.filter({ hasText: 'failed' }).count(), { timeout: 20_000 }).toBe(50);
  const newest = await rows.first().getByRole('link').getAttribute('href');
  await follow('Older');
  await page.getByRole('link', { name: 'Newest' }).waitFor();
  expect(await rows.first().getByRole('link').getAttribute('href')).not.toBe(newest);
  await page.goto(`${product.url}/#/runs/none`);
  await see('There is no run "none"');
  expect([...owner.origins]).toEqual([product.url]);
});

test('pressing Stop on the recorded desktop is no step of the task', async () => {
  const editor = await desktop.open('mousepad', [], /Mousepad/, [620, 40, 440, 400]);
  const onDesktop = await startBrowser(desktop);
  try {
    const page = await onDesktop.newPage({ viewport: null });
    await page.goto(`${product.url}/#token=${TOKEN}`);
    await desktop.place(/Reprise/, [0, 0, 580, 600]);
    await page.getByRole('link', { name: 'Recordings' }).click();
    await page.getByRole('button', { name: 'Record' }).click();
    await page.getByRole('button', { name: 'Start recording' }).click();
    await page.getByRole('button', { name: 'Stop' }).waitFor();
    const [{ id }] = (await product.get('/recordings')).items;
    await desktop.window(/^Reprise is recording/);
    const person = createPerson(desktop);
    await person.click({ x: 840, y: 300 });
    await until('the editor to be active', async () => (await desktop.activeWindow()) === editor.id);
    await person.see({ role: 'text', focused: true });
    await person.type('Hi');
    const stop = await page.getByRole('button', { name: 'Stop' }).evaluate((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return {
        x: screenX + (outerWidth - innerWidth) / 2 + x,
        y: screenY + outerHeight - innerHeight + y,
        width,
        height,
      };
    });
    await person.click(stop);
    await page.getByRole('button', { name: 'Make the task' }).waitFor();
    const { steps, analysis } = await product.must(201, 'POST', `/recordings/${id}/analyze`);
    expect(steps.map(({ action, app }) => app ?? action)).toEqual(['mousepad', 'click', 'type']);
    expect(analysis.warnings).toEqual([]);
  } finally {
    await onDesktop.close();
    await desktop.closeApps();
  }
});

test('the API docs can be tried out', async () => {
  const { page, origins, see } = await visit(browser, `${product.url}/docs`);
  await page.getByText('Tell whether the daemon can take work').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByRole('button', { name: 'Execute' }).click();
  await page.locator('.live-responses-table').getByText('"ok"').waitFor();
  await see('Get a run as one HTML file');
  expect([...origins]).toEqual([product.url]);
  await page.close();
});

test("the manual's subscriber works from an allowed origin, and from no other", async () => {
  const manual = readFileSync(new URL('../../docs/dashboard.md', import.meta.url), 'utf8');
  const sample = /```html\n(.*?)\n```/s.exec(manual)[1];
  expect(sample.split('\n').length).toBeLessThanOrEqual(20);
  const html = sample.replace('http://127.0.0.1:7377', product.url).replace('READ-ONLY-TOKEN', READ_TOKEN);
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  site.listen(otherPort, '127.0.0.1');
  try {
    const { page, see } = await visit(browser, `http://127.0.0.1:${otherPort}`);
    await see('Connected');
    await product.play(await product.create({ ...pause(0), name: 'Seen from afar' }));
    await see('Seen from afar: passed');
    await page.goto(`http://localhost:${otherPort}`);
    await see('Not connected');
  } finally {
    site.close().closeAllConnections();
  }
});
