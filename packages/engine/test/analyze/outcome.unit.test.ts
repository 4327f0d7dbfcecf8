import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { temporaryFolder } from '../fake/folder.ts';
import { withSaveButton } from '../fake/one-button.ts';
import { paragraph, showPage } from '../fake/page.ts';
import { play } from '../fake/play.ts';
import { button, field, label, panel, row, widget } from '../fake/widgets.ts';

const checksOf = ({ steps }) =>
  steps.filter(({ learned }) => learned).map(({ action, learned, window, description, tookMs, ...check }) => check);

/** The task of typing the parameter `name` and pressing Save, to which the app does `react`. */
function learn(react, { widgets = [], env = {}, prepare = (_) => {} } = {}) {
  const name = field('Name');
  const { desktop, save } = withSaveButton(react, { widgets: [name, ...widgets], delayMs: 100, env });
  prepare(desktop);
  const work = async (person) => {
    await person.click(name);
    await person.type('Alder');
    await person.click(save);
    await person.wait(3000);
  };
  return demonstrate(desktop, work, { name: 'Alder' });
}

/** Shows each line for `ms`, in place of the one before it. An empty line shows nothing. */
const inTurn =
  (ms: number, ...lines: string[]) =>
  ({ desktop, window, shown }) => {
    const status = label('');
    shown.push(status);
    for (const [i, name] of lines.entries())
      desktop.clock.after(i * ms, () => [Object.assign(status, { name }), window.repaint()]);
  };

test.each([
  [
    'a message, with its parameter and without its numbers',
    inTurn(0, 'Saved Alder as no. 41 at 9:15.'),
    'Saved {{name}} as no. # at #.',
  ],
  ['the result, and not the progress before it', inTurn(1600, 'Please wait.', 'It is saved.'), 'It is saved.'],
  ['a message that went by itself', inTurn(2000, 'It is saved.', ''), 'It is saved.'],
  ['nothing from words that only flashed up', inTurn(400, 'Working on it.', ''), undefined],
  ['nothing from a wait that never ended', inTurn(0, 'Saving…'), undefined],
  ['nothing from a counter', ({ shown }) => Object.assign(shown[2], { name: '4 orders' }), undefined],
])('the analysis learns %s', async (_, react, appears) => {
  expect(checksOf(await learn(react, { widgets: [label('3 orders')] }))).toEqual(appears ? [{ appears }] : []);
});

test.each([
  [[], () => {}],
  [['alert'], ({ shown }) => shown.push(widget('alert', 'Thank you'))],
  [['exit'], ({ window }) => window.close()],
])('the alarms %j of the demonstration are kept with its step', async (alarms, react) => {
  const { steps } = await learn(react);
  expect(steps.findLast(({ action }) => action === 'click').effect.alarms).toEqual(alarms);
});

test('a file that the app wrote is learned with its parameter', async () => {
  const HOME = temporaryFolder();
  // The fake clock runs ahead of the real one, by which files are stamped.
  const prepare = ({ clock }) => {
    const began = Date.now() - 60_000;
    clock.date = () => new Date(began + clock.now());
  };
  const task = await learn(() => writeFileSync(join(HOME, 'Alder.txt'), 'Alder'), { env: { HOME }, prepare });
  expect(checksOf(task)).toEqual([{ file: '~/{{name}}.txt', changed: true, empty: false }]);
});

test('the page that was reached is learned without its number', async () => {
  const desktop = new FakeDesktop();
  const order = button('Order', () =>
    Object.assign(page, { url: 'http://shop.test/orders/41?new', children: [paragraph('Thank you.')] }),
  );
  const { page } = showPage(desktop, 'http://shop.test/cart', [order]);
  const task = await demonstrate(desktop, (person) => person.click(order));
  expect(checksOf(task)).toEqual([{ page: '/orders/*' }, { appears: 'Thank you.' }]);
});

test('a row that went away after a question is learned', async () => {
  const desktop = new FakeDesktop();
  const yes = button('Yes', () => [desktop.open[0].close(), rows.children.shift(), owner.repaint()]);
  const ask = () => desktop.show('Question', [label('Are you sure?'), yes], { owner });
  const rows = panel(...['Alder', 'Birch'].map((name) => row(label(name), button('Delete', ask))));
  const owner = desktop.show('Main', [rows]);
  const work = (person) => person.click(rows.children[0].children[1]).then(() => person.click(yes));
  expect(checksOf(await demonstrate(desktop, work, { name: 'Alder' }))).toEqual([
    { disappears: '{{name}}', inTable: true },
  ]);
});

test('a message that came later is awaited too', async () => {
  const task = await learn(({ desktop, window, shown }) => {
    shown.push(label('The upload has started.'));
    desktop.clock.after(2000, () => [shown.push(label('The site is live.')), window.repaint()]);
  });
  expect(checksOf(task)).toEqual([{ appears: 'The upload has started.' }, { appears: 'The site is live.' }]);
});

test('with no message, a new row that holds the typed value is the outcome', async () => {
  const guests = (accepts: boolean) => {
    const desktop = new FakeDesktop();
    const [name, table] = [field('Guest'), widget('table')];
    const guestRow = () => row(widget('table cell', '', { text: name.text }));
    const add = button('Add', () => table.children.push(accepts ? guestRow() : paragraph('The list is full.')));
    showPage(desktop, 'http://shop.test/', [name, add, table]);
    return { desktop, name, add };
  };
  const { desktop, name, add } = guests(true);
  const work = async (person) => {
    await person.click(name);
    await person.type('Nora');
    await person.click(add);
  };
  const task = await demonstrate(desktop, work, { guest: 'Nora' });
  expect(checksOf(task)).toEqual([{ appears: '{{guest}}', inTable: true }]);
  const options = { params: { guest: 'Li Wei' }, stepTimeoutMs: 4000 };
  expect((await play(guests(true).desktop, task, options)).error).toBeNull();
  expect((await play(guests(false).desktop, task, options)).code).toBe('expectation_failed');
});
