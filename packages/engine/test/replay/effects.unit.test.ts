import { expect, test } from 'vitest';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { button, checkBox, field, label, widget } from '../fake/widgets.ts';

/** A window with one button, which does `react` some time after its press. */
function withButton(react, delayMs = 500) {
  const desktop = new FakeDesktop();
  const later = () => {
    react({ desktop, window });
    window.repaint();
  };
  const window = desktop.show('Main', [button('Go', () => desktop.clock.after(delayMs, later)), label('Ready')]);
  return { desktop, window };
}

const MENU = { kind: 'popup', modal: false };

const EFFECTS = [
  [
    'opened',
    { opened: { title: 'Ask', dialog: true, key: 2 } },
    'window',
    ({ desktop, window }) => desktop.show('Ask', [], { owner: window }),
  ],
  ['closed', { closed: true }, 'window', ({ window }) => window.close()],
  ['title', { title: true }, 'window', ({ window }) => window.repaint({ title: 'Other' })],
  ['popup', { popup: 'opened' }, 'window', ({ desktop, window }) => desktop.show('', [], { owner: window, ...MENU })],
  [
    'state',
    { state: { selected: true } },
    'state',
    ({ window }) => Object.assign(window.root.children[0].is, { selected: true }),
  ],
  ['gone', { gone: true }, 'state', ({ window }) => window.root.children.shift()],
  [
    'screen',
    { screen: true },
    'screen',
    ({ window }) => window.root.children.push(label('One'), label('Two'), label('Three')),
  ],
];

test.each(EFFECTS)('the effect %s is waited for', async (_, effect, proof, react) => {
  const { desktop } = withButton(react);
  const run = await play(desktop, [click('Go', { effect })]);
  expect(run).toMatchObject({ status: 'passed', proof });
  expect(run.elapsedMs).toBeGreaterThanOrEqual(500);
  expect(run.elapsedMs).toBeLessThan(2500);
});

test.each(EFFECTS)('without the effect %s the run fails, after one click', async (_, effect) => {
  const { desktop } = withButton(() => {});
  expect((await play(desktop, [click('Go', { effect })], { stepTimeoutMs: 5000 })).code).toBe('no_effect');
  expect(inputsOn(desktop)).toEqual(['click Go']);
});

test('a change of pixels does not stand in for a better effect', async () => {
  const { desktop } = withButton(({ window }) => window.root.children.push(label('One'), label('Two'), label('Three')));
  expect((await play(desktop, [click('Go', { effect: { title: true, screen: true } })])).code).toBe('no_effect');
});

test('an app that freezes has not made its button go away', async () => {
  const { desktop } = withButton(({ window }) => Object.assign(window, { frozen: true }), 0);
  expect((await play(desktop, [click('Go', { effect: { gone: true } })])).status).toBe('failed');
});

test('a dialog in place of the effect ends the wait, and is named', async () => {
  const { desktop } = withButton(({ desktop, window }) =>
    desktop.show('Oops', [label('The disk is full')], { owner: window }),
  );
  const run = await play(desktop, [click('Go', { effect: { title: true } })]);
  expect(run.error).toMatchObject({ code: 'unexpected_dialog', message: expect.stringContaining('The disk is full') });
  expect(run.elapsedMs).toBeLessThan(6000);
});

test('a box that is ticked already is left alone', async () => {
  const desktop = new FakeDesktop();
  desktop.show('Main', [checkBox('Wrap', true)]);
  const run = await play(desktop, [click('Wrap', { effect: { state: { checked: true } } }, { role: 'check box' })]);
  expect([run.status, inputsOn(desktop)]).toEqual(['passed', []]);
});

test('a click that only focuses a field is repeated, three times at most', async () => {
  const desktop = new FakeDesktop();
  const window = desktop.show('Main', [field('Name')]);
  window.setFocus = () => {};
  expect((await play(desktop, [click('Name', {}, { role: 'entry' })])).code).toBe('no_effect');
  expect(inputsOn(desktop)).toEqual(Array(3).fill('click Name'));
});

test('a button that a task names by hand must do something', async () => {
  expect((await play(withButton(() => {}).desktop, [click('Go')])).error).toMatchObject({
    code: 'no_effect',
    message: expect.stringContaining('Click the "Go" button: this was done once'),
  });
  expect(
    (await play(withButton(({ window }) => window.repaint({ title: 'Done' })).desktop, [click('Go')])).status,
  ).toBe('passed');
});

test('typed text is read back', async () => {
  for (const [maxLength, status] of [
    [20, 'passed'],
    [3, 'failed'],
  ]) {
    const desktop = new FakeDesktop();
    desktop.show('Main', [field('City', '', { maxLength })]);
    const run = await play(desktop, [{ action: 'type', text: 'Lisbon', target: { role: 'entry', name: 'City' } }]);
    expect(run.status).toBe(status);
  }
});

test('a button has gone when its page has, although the browser keeps it alive', async () => {
  const desktop = new FakeDesktop();
  const find = button('Find', () => {
    const results = widget('document web', 'Results', { children: [button('Find'), button('View')] });
    window.root.children = [results, Object.assign(page, { is: { showing: false } })];
  });
  const { window, page } = showPage(desktop, 'http://shop.test/', [find]);
  expect((await play(desktop, [click('Find', { effect: { gone: true, screen: true } })])).error).toBeNull();
});
