import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { windowFits } from '../../src/target/window.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { button } from '../fake/widgets.ts';

const editor = (desktop, title, ...widgets) => desktop.show(title, widgets, { class: 'Editor' });
const goTo = (more) => ({ action: 'window', class: 'Editor', ...more });

test.each([
  [{ key: 1, title: 'a.txt - Editor' }, '*a.txt - Editor', true],
  [{ key: 1, title: 'a.txt - Editor' }, 'ba.txt - Editor', false],
  [{ key: 1, title: 'Untitled 1 - Editor' }, 'Untitled 4 - Editor', true],
  [{ key: 1, title: 'Untitled 1 - Editor' }, '*Untitled 1 - Editor', false],
  [{ title: 'A.TXT' }, 'a.txt - Editor', true],
  [{ class: 'Other' }, 'a.txt - Editor', false],
  [{ dialog: true }, 'a.txt - Editor', false],
])('%j fits the window "%s": %s', (ref, title, fits) => {
  expect(windowFits(ref, editor(new FakeDesktop(), title).info)).toBe(fits);
});

test('the window with the recorded document is raised, and gets the click', async () => {
  const desktop = new FakeDesktop();
  const [wanted] = ['a.txt', 'b.txt'].map((title) => editor(desktop, title, button('Save')));
  await play(desktop, [goTo({ key: 1, title: 'a.txt' }), click('Save', { window: { key: 1 }, effect: {} })]);
  expect(desktop.received.map((it) => it.widget)).toEqual(wanted.root.children);
});

test('an app with no fitting window is started', async () => {
  const desktop = new FakeDesktop();
  editor(desktop, 'b.txt');
  desktop.installed.editor = () => editor(desktop, 'a.txt');
  const run = await play(desktop, [goTo({ app: 'editor', key: 1, title: 'a.txt' })]);
  expect([run.status, desktop.display.windows.active().title]).toEqual(['passed', 'a.txt']);
});

test('a window that cannot be had is refused, with the reason against each other one', async () => {
  const desktop = new FakeDesktop();
  editor(desktop, 'b.txt');
  const { error } = await play(desktop, [goTo({ key: 1, title: 'a.txt' })]);
  expect(error).toMatchObject({
    code: 'wrong_window',
    message: expect.stringContaining('"b.txt", because it has another title'),
  });
});

test('a dialog that the task does not know stops it, and one that goes by itself does not', async () => {
  for (const [staysMs, code] of [
    [1000, undefined],
    [60_000, 'unexpected_dialog'],
  ]) {
    const desktop = new FakeDesktop();
    const dialog = desktop.show('Wait', [], { owner: editor(desktop, 'a.txt', button('Save')) });
    desktop.clock.after(staysMs, () => dialog.close());
    const run = await play(desktop, [
      goTo({ key: 1, title: 'a.txt' }),
      click('Save', { window: { key: 1 }, effect: {} }),
    ]);
    expect([run.code, inputsOn(desktop)]).toEqual([code, code ? [] : ['click Save']]);
  }
});

test('keys stop when another window takes the focus', async () => {
  const desktop = new FakeDesktop();
  editor(desktop, 'a.txt').shortcuts.F5 = () => desktop.show('Chat', []);
  const run = await play(desktop, [goTo({}), { action: 'key', keys: 'F5', count: 3 }]);
  expect([run.code, inputsOn(desktop)]).toEqual(['wrong_window', ['F5']]);
});

test('a title that has the file before its folder names the file, and a task that holds the folder still fits', async () => {
  const folder = dirname(fileURLToPath(import.meta.url));
  const title = (name) => `${name} - ${folder} - Editor`;
  const reached = async (more) => {
    const desktop = new FakeDesktop();
    for (const name of ['keys.unit.test.ts', 'windows.unit.test.ts']) editor(desktop, title(name));
    await play(desktop, [goTo({ key: 1, ...more })]);
    return desktop.display.windows.active().title;
  };
  const wanted = title('keys.unit.test.ts');
  expect(await reached({ document: `${folder}/keys.unit.test.ts` })).toBe(wanted);
  expect(await reached({ document: folder, title: wanted })).toBe(wanted);
});

test.each([
  ['Order 5014 - Editor', undefined],
  ['*Order 5014.pdf - Editor', undefined],
  ['Order 50... - Editor', undefined],
  ['Untitled - Editor', undefined],
  ['Order 50147 - Editor', 'wrong_window'],
])('the run is about order 5014, and its window comes to be "%s": %s', async (title, code) => {
  const desktop = new FakeDesktop();
  const window = editor(
    desktop,
    'Orders',
    button('Open', () => window.repaint({ title })),
    button('Ship'),
  );
  const ship = click('Ship', { window: { key: 1, title: 'Order {{order}} - Editor' }, effect: {} });
  const task = {
    params: { order: { default: '5012' } },
    steps: [goTo({ key: 1, title: 'Orders' }), click('Open'), ship],
  };
  const run = await play(desktop, task, { params: { order: '5014' }, stepTimeoutMs: 2000 });
  expect([run.code, inputsOn(desktop).includes('click Ship')]).toEqual([code, !code]);
});
