import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MARK_KEYS } from '@reprise/schema';
import { expect, test } from 'vitest';
import { record } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { play } from '../fake/play.ts';
import { button, checkBox, field, grid, label, line, widget } from '../fake/widgets.ts';

function setUp() {
  const desktop = new FakeDesktop();
  const parts = {
    total: label('41.50'),
    paid: checkBox('Paid', true),
    note: field('Note', 'Fragile'),
    pin: widget('password text', 'PIN', { text: '' }),
    ship: button('Ship'),
  };
  const { total, ...rest } = parts;
  const window = desktop.show('Order', [
    line(label('Total'), total),
    ...Object.values(rest),
    grid(['Payee'], [['Oak']]),
  ]);
  return { desktop, window, ...parts };
}

test('marks read a value by its label, and expect what a field and a tick box held', async () => {
  const { desktop, window, total, paid, note } = setUp();
  const { analyze } = await record(desktop, async (person) => {
    for (const [it, keys] of [
      [total, MARK_KEYS.read],
      [paid, MARK_KEYS.expect],
      [note, MARK_KEYS.expect],
    ]) {
      await person.hover(it);
      await person.press(keys);
    }
  });
  const { task } = await analyze();
  expect(task.steps.slice(1)).toMatchObject([{ as: 'total' }, { state: { checked: true } }, { equals: 'Fragile' }]);
  total.name = '7.00';
  window.repaint();
  expect(await play(desktop, task)).toMatchObject({ status: 'passed', outputs: { total: '7.00' } });
  paid.is.checked = false;
  expect((await play(desktop, task)).code).toBe('expectation_failed');
});

test('nothing of a pause is kept, nor a table that the task has nothing to do with', async () => {
  const { desktop, note, ship } = setUp();
  const { analyze, dir } = await record(desktop, async (person) => {
    await person.press(MARK_KEYS.pause);
    await person.click(note);
    await person.type('private');
    await expect(person.mark({ kind: 'read' })).rejects.toThrow(/paused/);
    await person.mark({ kind: 'resume' });
    await person.click(ship);
  });
  const { task, dropped } = await analyze();
  expect([task.steps.map(({ description }) => description).slice(1), dropped]).toEqual([
    ['Click the "Ship" button'],
    [],
  ]);
  expect(existsSync(join(dir, 'tables.jsonl'))).toBe(false);
});

test('a password field is not marked, and its secret is named after it', async () => {
  const { desktop, pin } = setUp();
  const { analyze } = await record(desktop, async (person) => {
    await expect(person.mark({ kind: 'read' })).rejects.toThrow(/the pointer is in no window/);
    await person.click(pin);
    await person.type('1234');
    await expect(person.mark({ kind: 'expect' })).rejects.toThrow(/password field/);
    await expect(person.mark({ kind: 'expect', as: 'x' })).rejects.toThrow(/as goes with/);
  });
  expect((await analyze()).task.params).toEqual({ password: { secret: true, description: 'PIN' } });
});

test('a gesture that changed nothing is listed with its reason, and can be put back', async () => {
  const { desktop, total, ship } = setUp();
  const { analyze } = await record(desktop, async (person) => {
    await person.click(total);
    await person.click(ship);
  });
  const { task, dropped } = await analyze();
  expect(dropped).toEqual([
    { frames: [1], description: 'Click the "41.50" text', reason: 'Nothing was seen to change' },
  ]);
  expect(task.steps).toHaveLength(2);
  expect((await analyze({ restore: [1] })).task.steps.map(({ target }) => target?.name)).toEqual([
    undefined,
    '41.50',
    'Ship',
  ]);
  await expect(analyze({ restore: [9] })).rejects.toThrow(/no frame 9/);
});
