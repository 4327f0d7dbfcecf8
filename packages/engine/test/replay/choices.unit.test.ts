import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { button, field, widget } from '../fake/widgets.ts';

const BRIEF = { stepTimeoutMs: 6000 };

/** A box that each click takes to the next of these states. */
function withTickBox(...states: ('off' | 'mixed' | 'on')[]) {
  const desktop = new FakeDesktop();
  const box = widget('check box', 'All');
  box.onPress = () => {
    const state = states.shift();
    box.is = { checked: state === 'on', indeterminate: state === 'mixed' };
  };
  box.onPress();
  desktop.show('Main', [box]);
  return { desktop, box };
}

test('a partly ticked box is not taken for one that is unticked already', async () => {
  const { desktop, box } = withTickBox('on', 'off');
  const task = await demonstrate(desktop, (person) => person.click(box));
  const emptied = withTickBox('mixed', 'off');
  expect((await play(emptied.desktop, task, BRIEF)).error).toBeNull();
  expect(inputsOn(emptied.desktop)).toEqual(['click All']);
  expect((await play(withTickBox('mixed', 'on').desktop, task, BRIEF)).code).toBe('no_effect');
});

test('a click that left a box partly ticked must do so again', async () => {
  const { desktop, box } = withTickBox('off', 'mixed');
  const task = await demonstrate(desktop, (person) => person.click(box));
  expect((await play(withTickBox('off', 'mixed').desktop, task, BRIEF)).error).toBeNull();
  expect((await play(withTickBox('off', 'on').desktop, task, BRIEF)).code).toBe('no_effect');
});

test.each([
  [true, undefined],
  [false, 'no_effect'],
])('where a field shows a suggestion already and its list closes: %s, the error is %s', async (closes, code) => {
  const desktop = new FakeDesktop();
  const shown = [field('Town', 'Bergen'), button('Bergen', () => closes && shown.pop())];
  desktop.show('Main', shown);
  const effect = { gone: true, fills: { field: { role: 'entry', name: 'Town' }, value: 'Bergen' } };
  expect((await play(desktop, [click('Bergen', { effect })], BRIEF)).code).toBe(code);
});

test('a drop-down list that ignores the first click is clicked again', async () => {
  const desktop = new FakeDesktop();
  const list = widget('combo box', 'Town');
  list.onPress = () => Object.assign(list.is, { expanded: desktop.received.length > 1 });
  desktop.show('Main', [list]);
  const step = click('Town', { effect: { state: { expanded: true } } }, { role: 'combo box' });
  expect((await play(desktop, [step], BRIEF)).error).toBeNull();
  expect(inputsOn(desktop)).toEqual(['click Town', 'click Town']);
});

test.each([
  [true, undefined],
  [false, 'target_not_ready'],
])('the read-only field of a list that is enabled: %s is clicked with the error %s', async (enabled, code) => {
  const desktop = new FakeDesktop();
  const shown = field('State', '', { is: { enabled: false, readOnly: true, focusable: false } });
  desktop.show('Main', [widget('combo box', '', { children: [shown], is: { enabled } })]);
  expect((await play(desktop, [click('State', { effect: {} }, { role: 'entry' })], BRIEF)).code).toBe(code);
});

test('typing with no known field waits for the editor that a menu command opens', async () => {
  const desktop = new FakeDesktop();
  const name = field('');
  const window = desktop.show('Main', [name]);
  const command = widget('menu item', 'New folder');
  const menu = desktop.show('', [command], { owner: window, kind: 'popup', modal: false });
  command.onPress = () => [menu.close(), desktop.clock.after(300, () => [window.setFocus(name), window.repaint()])];
  const steps = [
    click('New folder', { effect: { popup: 'closed' } }, { role: 'menu item' }),
    { action: 'type', text: 'Bills', effect: {} },
  ];
  expect((await play(desktop, steps, BRIEF)).error).toBeNull();
  expect(name.text).toBe('Bills');
});
