import { expect, test } from 'vitest';
import { UNCHECKED_CRITERIA, warningsOf } from '../../src/replay/warnings.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { withSaveButton } from '../fake/one-button.ts';
import { click, inputsOn, play, warningsIn } from '../fake/play.ts';
import { button, field, label, widget } from '../fake/widgets.ts';

const save = (alarms = []) => click('Save', { effect: { alarms } });

const ALARMS = [
  ['alert', 'app_complained', 'Ungültig', ({ shown }) => shown.push(widget('alert', 'Ungültig'))],
  ['invalid', 'app_complained', '"Amount"', ({ shown }) => Object.assign(shown[1].is, { invalid: true })],
  ['dialog', 'unexpected_dialog', 'Sign in', ({ shown }) => shown.push(widget('dialog', 'Sign in'))],
  ['exit', 'app_crashed', 'Main', ({ window }) => window.crash()],
];

test.each(ALARMS)('the alarm %s fails a run, unless the demonstration raised it', async (alarm, code, words, react) => {
  const desktop = () => withSaveButton(react, { widgets: [field('Amount')] }).desktop;
  const steps = (alarms) => [{ action: 'window', class: 'App' }, save(alarms)];
  expect((await play(desktop(), steps([]))).error).toMatchObject({ code, message: expect.stringContaining(words) });
  expect((await play(desktop(), steps([alarm]))).error).toBeNull();
});

test('an alarm keeps the next input from being sent', async () => {
  const { desktop } = withSaveButton(({ shown }) => shown.push(widget('alert', 'No')));
  expect((await play(desktop, [save(), save()])).code).toBe('app_complained');
  expect(inputsOn(desktop)).toEqual(['click Save']);
});

test('a late alarm ends the wait for the outcome', async () => {
  const { desktop } = withSaveButton(({ shown }) => shown.push(widget('alert', 'No')), { delayMs: 3000 });
  const run = await play(desktop, [save(), { action: 'expect', appears: 'Saved' }]);
  expect([run.code, run.elapsedMs < 4000]).toEqual(['app_complained', true]);
});

test('an alert that was there before, or that tells of progress and goes, is no alarm', async () => {
  const old = withSaveButton(() => {}, { widgets: [widget('alert', 'Trial version')] });
  expect((await play(old.desktop, [save()])).error).toBeNull();
  const busy = withSaveButton(({ desktop, shown }) => {
    shown.push(widget('alert', 'Saving...'));
    desktop.clock.after(2000, () => shown.pop());
  });
  expect((await play(busy.desktop, [{ action: 'window', class: 'App' }, save()])).error).toBeNull();
});

test('a task written by hand fails on an invalid field, but may end in an alert', async () => {
  const codeAfter = async (shows) => {
    const { desktop } = withSaveButton(({ shown }) => shown.push(label('One'), shows));
    return (await play(desktop, [click('Save')])).code;
  };
  expect(await codeAfter(field('Amount', 'x', { is: { invalid: true } }))).toBe('app_complained');
  expect(await codeAfter(widget('alert', 'Thank you'))).toBeUndefined();
});

const TYPE = { action: 'type', text: 'a' };
const CHECK = { action: 'expect', text: 'Saved' };

test.each([
  ['a click', [save()], true],
  ['a check, and then a click', [CHECK, save(), { action: 'wait', ms: 1 }], true],
  ['a click and its check', [save(), CHECK], false],
  ['typing', [save(), TYPE], false],
  ['a tick', [click('Wrap', { effect: { state: { checked: false } } })], false],
])('a task that ends with %s is warned of: %s', (_, steps, warns) => {
  expect(warningsOf({ steps })).toEqual(warns ? [expect.stringContaining('Nothing checks')] : []);
});

test('the task and each run tell of a weak step, an unchecked ending and unchecked criteria', async () => {
  const task = { name: 'Test', successCriteria: 'It is saved', steps: [{ ...save(), warning: 'it is weak' }] };
  const common = ['Step 1: it is weak', expect.stringContaining('Nothing checks')];
  expect(warningsOf(task)).toEqual([...common, expect.stringContaining('success criteria')]);
  expect(warningsIn(await play(withSaveButton(() => {}).desktop, task))).toEqual([...common, UNCHECKED_CRITERIA]);
});

test('a dialog whose parent is never shown is a whole app, and has not crashed', async () => {
  const desktop = new FakeDesktop();
  desktop.show('Settings', [button('Save')], { kind: 'dialog', transientFor: 999 });
  expect((await play(desktop, [{ action: 'window', class: 'App' }, save()])).error).toBeNull();
});

test.each([
  [undefined, 'close'],
  ['app_crashed', 'crash'],
])('a dialog with no parent ends in %s on its %s, by whether its app has a window left', async (code, ending) => {
  const desktop = new FakeDesktop();
  const { pid } = desktop.show('Main', []).info;
  const dialog = desktop.show('Settings', [button('OK', () => dialog[ending]())], { kind: 'dialog', pid });
  const steps = [{ action: 'window', title: 'Settings' }, click('OK', { effect: { closed: true, alarms: [] } })];
  expect((await play(desktop, steps)).code).toBe(code);
});
