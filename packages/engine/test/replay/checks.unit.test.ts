import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FakeDesktop } from '../fake/desktop.ts';
import { temporaryFolder } from '../fake/folder.ts';
import { withSaveButton } from '../fake/one-button.ts';
import { showPage } from '../fake/page.ts';
import { click, play, warningsIn } from '../fake/play.ts';
import { button, label } from '../fake/widgets.ts';

const SAVE = click('Save', { effect: {} });
const saveAndExpect = ({ desktop }, check) =>
  play(desktop, [SAVE, { action: 'expect', ...check }], { stepTimeoutMs: 5000 });

test('a line is waited for, and other words in its place are reported', async () => {
  const saying = (words) => withSaveButton(({ shown }) => shown.push(label(words)), { delayMs: 3000 });
  const run = await saveAndExpect(saying('Order 7 saved'), { appears: 'Order # saved' });
  expect([run.status, run.elapsedMs >= 3000, warningsIn(run)]).toEqual(['passed', true, []]);
  expect((await saveAndExpect(saying('Order 7 refused'), { appears: 'Order # saved' })).error).toMatchObject({
    code: 'expectation_failed',
    message: expect.stringContaining('Order 7 refused'),
  });
});

test('a line that is left from an earlier run proves nothing, and does not hide a late refusal', async () => {
  const after = (react) =>
    saveAndExpect(withSaveButton(react, { widgets: [label('Saved')], delayMs: 1200 }), {
      appears: 'Saved',
      tookMs: 1000,
    });
  expect((await after(({ shown }) => shown.splice(1, 1, label('Refused')))).code).toBe('expectation_failed');
  expect(warningsIn(await after(({ shown }) => shown.splice(1, 1, label('Saved'))))).toEqual([]);
  const redrawn = await after(({ desktop, shown }) => desktop.changed(shown[1].box));
  expect([redrawn.error, warningsIn(redrawn)]).toEqual([null, [expect.stringContaining('only drawn again')]]);
  expect((await after(() => {})).error.message).toContain('left from an earlier time');
});

test.each([
  ['one of two like lines goes', 'passed', ({ shown }) => shown.pop()],
  ['both stay', 'failed', () => {}],
  ['the app freezes', 'failed', ({ window }) => Object.assign(window, { frozen: true })],
  ['the tree goes', 'failed', ({ window }) => Object.assign(window, { showsTree: false })],
  ['the app crashes', 'failed', ({ window }) => window.crash()],
])('a line is to disappear, and %s: %s', async (_, status, react) => {
  const app = withSaveButton(react, { widgets: [label('Alder'), label('Alder')] });
  expect((await saveAndExpect(app, { disappears: 'Alder' })).status).toBe(status);
});

test.each([{ text: 'Alder' }, { target: { role: 'label', name: 'Alder' } }, { appears: 'Alder' }])(
  'an app that does not answer does not show that %j is absent',
  async (check) => {
    const statusAfter = async (react) =>
      (await saveAndExpect(withSaveButton(react), { ...check, absent: true })).status;
    expect(await statusAfter(() => {})).toBe('passed');
    // Its window still answers a ping, so only the tree is silent.
    const silent = withSaveButton(() => {});
    silent.save.onPress = () => Object.assign(silent.window, { crashed: true });
    expect((await saveAndExpect(silent, { ...check, absent: true })).status).toBe('failed');
  },
);

test.each([
  ['/orders/977?new=1', 'passed'],
  ['/orders/new', 'failed'],
  ['/login?next=/orders/977', 'failed'],
])('the page /orders/# is expected, and the browser comes to %s: %s', async (path, status) => {
  const desktop = new FakeDesktop();
  const go = () => desktop.clock.after(1000, () => Object.assign(page, { url: `http://shop.test${path}` }));
  const { page } = showPage(desktop, 'http://shop.test/cart', [button('Save', go)]);
  expect((await saveAndExpect({ desktop }, { page: '/orders/#' })).status).toBe(status);
});

test('a file that the run did not write is no proof of a file, and fails a check that it changed', async () => {
  const HOME = temporaryFolder();
  const write = () => writeFileSync(join(HOME, 'a.txt'), 'Hello');
  write();
  // The times of files come from the real clock.
  await setTimeout(30);
  const after = (react, check) =>
    saveAndExpect(withSaveButton(react, { env: { HOME } }), { file: '~/a.txt', ...check });
  expect(await after(() => {}, { contains: 'Hello' })).toMatchObject({ status: 'passed', proof: 'state' });
  expect((await after(() => {}, { changed: true })).error.message).toContain('not written during this run');
  expect(await after(write, { changed: true })).toMatchObject({ status: 'passed', proof: 'file' });
  const writeNothing = () => writeFileSync(join(HOME, 'b.txt'), '');
  expect((await after(writeNothing, { file: '~/b.txt', empty: false })).error.message).toContain('b.txt is empty');
});

test('a file that cannot be read is neither there nor absent', async () => {
  const HOME = temporaryFolder();
  // A link to itself cannot be read by anybody, not even by root.
  symlinkSync('loop', join(HOME, 'loop'));
  const check = (more) => play(new FakeDesktop({ HOME }), [{ action: 'expect', ...more }], { stepTimeoutMs: 300 });
  for (const absent of [true, false])
    expect((await check({ file: '~/loop', absent })).error.message).toContain('cannot be read');
  expect((await check({ file: '~', contains: 'a', absent: true })).status).toBe('failed');
  expect((await check({ file: '~/none', absent: true })).status).toBe('passed');
});
