import { expect, test } from 'vitest';
import { ABSENT, cannotTell } from '../../src/observation.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { withSaveButton } from '../fake/one-button.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { button, field, label } from '../fake/widgets.ts';

const SAVE = click('Save', { effect: {} });

test('a lock check with no answer lets no input through, and one with a late answer does', async () => {
  const { desktop } = withSaveButton(() => {});
  desktop.lock = cannotTell('the screen saver does not answer');
  expect((await play(desktop, [SAVE])).error).toMatchObject({
    code: 'desktop_locked',
    message: expect.stringContaining('may be locked'),
  });
  expect(inputsOn(desktop)).toEqual([]);
  desktop.clock.after(2000, () => Object.assign(desktop, { lock: ABSENT }));
  expect((await play(desktop, [SAVE])).error).toBeNull();
});

test.each([
  ['is frozen', { frozen: true }],
  ['has a tree that does not answer', { crashed: true }],
  ['has no tree', { showsTree: false }],
])('an optional step is not skipped in an app that %s', async (_, state) => {
  const { desktop, window } = withSaveButton(() => {});
  Object.assign(window, state);
  expect((await play(desktop, [{ ...SAVE, optional: true }], { stepTimeoutMs: 8000 })).status).toBe('failed');
});

test('an optional step waits for the locators that look at pixels', async () => {
  const { desktop, window, save } = withSaveButton(() => {});
  window.showsTree = false;
  const found = { kind: 'found', confidence: 'medium', box: save.box, point: { x: save.box.x + 5, y: save.box.y + 5 } };
  const locators = [
    { name: 'atspi', readsStructure: true, locate: async () => ({ kind: 'blind', note: 'no tree' }) },
    { name: 'ocr', locate: async () => found },
  ];
  const run = await play(desktop, [click('Save', { effect: {}, optional: true }, { ancestors: [] })], { locators });
  expect([run.error, inputsOn(desktop)]).toEqual([null, ['click Save']]);
});

test('an error from the tree does not count as a button that went away', async () => {
  const { desktop, window, save } = withSaveButton(() => {});
  save.onPress = () => Object.assign(window, { crashed: true });
  expect((await play(desktop, [click('Save', { effect: { gone: true } })], { stepTimeoutMs: 2000 })).code).toBe(
    'no_effect',
  );
});

test.each([
  ['click', SAVE],
  ['text', { action: 'type', text: 'a' }],
  ['key', { action: 'key', keys: 'Return' }],
])('no %s is sent once the time for the step has run out', async (_, step) => {
  const { desktop, window } = withSaveButton(() => {}, { widgets: [field('Name')] });
  window.setFocus(window.root.children[1]);
  // Only the last wait before the input is slow, so all else is ready in time.
  const { look } = desktop.accessibility;
  let looks = 0;
  desktop.accessibility.look = async (progress, info) => {
    if (++looks === 2) await progress.sleep(2000);
    return look(progress, info);
  };
  const run = await play(desktop, [step, { action: 'expect', appears: 'Saved' }], { stepTimeoutMs: 2000 });
  expect([run.code, inputsOn(desktop)]).toEqual(['target_not_ready', []]);
});

const GO_TO_APP = { action: 'window', class: 'App' };

/** An editor whose Ctrl+S opens a dialog with a field. */
function editor() {
  const desktop = new FakeDesktop();
  const owner = desktop.show('Notes', [field('Text')]);
  const openDialog = (focus = field('File')) =>
    desktop.show('Save As', [label('Where?'), focus], { owner }).setFocus(focus);
  owner.shortcuts['ctrl+s'] = openDialog;
  return { desktop, openDialog };
}

test.each([
  ['text', { action: 'type', text: 'Dear Alder' }, field('File')],
  ['Enter', { action: 'key', keys: 'Return' }, button('Discard')],
])('a task written by hand sends no %s to a dialog that it found open', async (_, step, focus) => {
  for (const steps of [[step], [GO_TO_APP, step]]) {
    const { desktop, openDialog } = editor();
    openDialog(focus);
    expect([(await play(desktop, steps)).code, inputsOn(desktop)]).toEqual(['unexpected_dialog', []]);
  }
});

test('a task written by hand types into a dialog that it opened, or that it names', async () => {
  const type = { action: 'type', text: 'a.txt' };
  expect((await play(editor().desktop, [GO_TO_APP, { action: 'key', keys: 'ctrl+s' }, type])).error).toBeNull();
  const { desktop, openDialog } = editor();
  openDialog();
  await play(desktop, [{ ...type, window: { title: 'Save As' } }]);
  expect(inputsOn(desktop)).toEqual(['a.txt File']);
});
