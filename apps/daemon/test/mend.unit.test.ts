// A part of a task is recorded anew on the fake desktop.
import { expect, test } from 'vitest';
import { record } from '../../../packages/engine/test/fake/demonstrate.ts';
import { FakeDesktop } from '../../../packages/engine/test/fake/desktop.ts';
import { inputsOn, play } from '../../../packages/engine/test/fake/play.ts';
import { button, field, grid, widget } from '../../../packages/engine/test/fake/widgets.ts';
import { RecordingAnalyzer } from '../src/features/recordings/analyzer.ts';
import { createStores } from './stores.ts';

const BOX = { x: 0, y: 0, width: 380, height: 400 };
const goTo = (name: string, key: number) => ({ action: 'window', class: name, title: name, key });
const click = (name: string, more = {}) => ({
  action: 'click',
  target: { role: 'push button', name },
  effect: {},
  ...more,
});

function setUp(draft) {
  const desktop = new FakeDesktop();
  const parts = {
    store: button('Store'),
    who: field('Who'),
    pin: widget('password text', 'PIN', { text: '' }),
    table: grid(['Name'], [['Alder'], ['Birch']]),
  };
  const other = button('Other');
  desktop.show('Mail', [other], { class: 'Mail', box: { ...BOX, x: 400 } });
  desktop.show('Shop', [button('Open'), button('Close'), ...Object.values(parts)], { class: 'Shop', box: BOX });
  const { tasks, images } = createStores();
  tasks.create({ name: 'Job', ...draft }, 'Created');
  async function mend(work, into, request = {}) {
    const { dir } = await record(desktop, work);
    const recordings = { getEnded: () => ({ warnings: [] }), dirOf: () => dir };
    const analyzer = new RecordingAnalyzer({ recordings, tasks, images, claude: { off: 'it has no key' }, env: {} });
    const body = { ...request, into: { task: 'Job', ...into } };
    desktop.received.length = 0;
    return analyzer.save(await analyzer.preview('recording', body), body);
  }
  return { desktop, mend, other, ...parts };
}

const SAVING = {
  steps: [goTo('Shop', 4), click('Open'), click('Save', { note: 'Mine', optional: true }), click('Close')],
};

test('a replaced step hands its note on, and the new steps use the window, parameters and secrets of the task', async () => {
  const params = { who: { default: 'Ann', description: 'Kept' }, password: { secret: true }, code: { secret: true } };
  const steps = [goTo('Shop', 4), { action: 'type', text: '{{code}}', note: 'Mine' }, click('Close')];
  const { mend, who, pin } = setUp({ params, steps });
  const task = await mend(
    async (person) => {
      await person.click(who);
      await person.type('Dear Ann');
      await person.click(pin);
      await person.type('1234');
    },
    { from: 2, to: 2 },
  );
  expect([task.version, task.params]).toEqual([2, params]);
  expect(task.steps).toMatchObject([
    steps[0],
    { note: 'Mine', window: { key: 4 } },
    { text: 'Dear {{who}}' },
    { action: 'click' },
    { text: '{{code}}' },
    steps[2],
  ]);
  expect(task.analysis.places).toMatchObject([
    { param: 'who', step: '3', field: 'text' },
    { param: 'code', step: '5' },
  ]);
});

test('steps in another app get a key of their own, and the task then goes back to its window', async () => {
  const { desktop, mend, other } = setUp({ steps: [goTo('Shop', 1), click('Open'), click('Close')] });
  const task = await mend((person) => person.click(other), { from: 3 });
  expect(task.steps.flatMap(({ key }) => key ?? [])).toEqual([1, 2, 1]);
  expect((await play(desktop, task)).error).toBeNull();
  expect(inputsOn(desktop)).toEqual(['click Open', 'click Other', 'click Close']);
});

test('pointing changes the target of a step and nothing else, and presses nothing', async () => {
  const { desktop, mend, store } = setUp(SAVING);
  const point = async (person) => {
    await person.hover(store);
    await person.mark({ kind: 'point' });
    expect(inputsOn(desktop)).toEqual([]);
  };
  const { steps } = await mend(point, { from: 3, only: 'target' });
  expect(steps).toHaveLength(4);
  expect(steps[2]).toMatchObject({ note: 'Mine', optional: true, description: 'Click the "Store" button' });
});

test.each([
  [{ from: 6 }, /no step 6/],
  [{ from: 3, to: 2 }, /does not follow/],
  [{ from: 1, only: 'target' }, /no control to point at/],
  [{ from: 3, version: 7 }, /is at version 1, not 7/],
])('%j is refused', async (into, message) => {
  const { mend, store } = setUp(SAVING);
  await expect(mend((person) => person.click(store), into)).rejects.toThrow(message);
});

test('inside a loop, the new steps follow its row, and are refused if they would not', async () => {
  const pick = { action: 'click', target: { role: 'table cell', name: '{{order.Name}}' } };
  const read = { action: 'read', target: { role: 'table' }, format: 'table', as: 'orders' };
  const { mend, store, table, who } = setUp({
    steps: [goTo('Shop', 1), read, { action: 'each', in: 'orders', as: 'order', steps: [pick] }],
  });
  const clickStore = (person) => person.click(store);
  await expect(mend(clickStore, { from: '3.1', to: '3.1' })).rejects.toThrow(/the same in every round/);
  await expect(mend(clickStore, { from: '3.1', only: 'target' })).rejects.toThrow(/chooses the step's target/);
  const { steps } = await mend((person) => person.click(table.children[1].children[0]).then(() => clickStore(person)), {
    from: '3.1',
    to: '3.1',
  });
  expect(steps[2].steps.map(({ target }) => target.name)).toEqual(['{{order.Name}}', 'Store']);
  const { analysis } = await mend((person) => person.click(who).then(() => person.type('Oslo')), { from: '3.2' });
  expect(analysis.warnings).toContain('No cell of the row holds "Oslo", so that is typed for every order');
});

test('a loop is kept when its recording is analyzed again, unless `each` is null', async () => {
  const { desktop, table } = setUp(SAVING);
  const { dir } = await record(desktop, (person) => person.click(table.children[0].children[0]));
  const recordings = { getEnded: () => ({ warnings: [] }), dirOf: () => dir };
  const analyzer = new RecordingAnalyzer({ ...createStores(), recordings, claude: { off: 'it has no key' }, env: {} });
  const lastAction = async (request) =>
    analyzer.save(await analyzer.preview('recording', request), request).steps.at(-1).action;
  expect([await lastAction({ each: 'Alder' }), await lastAction({}), await lastAction({ each: null })]).toEqual([
    'each',
    'each',
    'click',
  ]);
});
