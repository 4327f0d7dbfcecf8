import { expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { button, field, grid, label, line, row, widget } from '../fake/widgets.ts';

const NOTHING = { effect: {} };

function showing(...widgets) {
  const desktop = new FakeDesktop();
  return { desktop, window: desktop.show('Main', widgets) };
}

const orders = (...names) =>
  names.map((name) => row(label(name), Object.assign(button('Approve'), { customer: name })));

test('twins are told apart by their row, in any order', async () => {
  for (const names of [
    ['Alder', 'Birch'],
    ['Cedar', 'Birch', 'Alder'],
  ]) {
    const { desktop } = showing(...orders(...names));
    await play(desktop, [click('Approve', NOTHING, { near: 'Alder' })]);
    expect(desktop.received.map((it) => it.widget.customer)).toEqual(['Alder']);
  }
});

test('a row with a longer name is not taken for one that is gone', async () => {
  const { desktop } = showing(...orders('Alder & Sons', 'Birch'));
  const run = await play(desktop, [click('Approve', NOTHING, { near: 'Alder' })]);
  expect([run.code, desktop.received]).toEqual(['target_not_found', []]);
  expect(run.steps[0].candidates[0]).toMatchObject({ name: 'Approve', near: 'Alder & Sons' });
});

test('twins that nothing tells apart stop the run well before its deadline', async () => {
  const { desktop } = showing(...orders('Alder', 'Alder'));
  const run = await play(desktop, [click('Approve', NOTHING, { near: 'Alder' })]);
  expect([run.code, desktop.received]).toEqual(['target_ambiguous', []]);
  expect(run.elapsedMs).toBeLessThan(4000);
});

test('a target is waited for until it is there and enabled', async () => {
  const { desktop, window } = showing(label('Loading'));
  const save = widget('push button', 'Save', { is: { enabled: false } });
  desktop.clock.after(2000, () => window.root.children.push(save) && window.repaint());
  desktop.clock.after(4000, () => Object.assign(save.is, { enabled: true }) && window.repaint());
  const run = await play(desktop, [click('Save', NOTHING)]);
  expect([run.status, inputsOn(desktop)]).toEqual(['passed', ['click Save']]);
  expect(run.elapsedMs).toBeGreaterThanOrEqual(4000);
});

test('a nameless field is found by the label beside it', async () => {
  const fields = [field(''), field('')];
  const { desktop } = showing(line(label('Street:'), fields[0]), line(label('City:'), fields[1]));
  await play(desktop, [{ action: 'type', text: 'Lisbon', target: { role: 'entry', label: 'City' } }]);
  expect(fields.map(({ text }) => text)).toEqual(['', 'Lisbon']);
});

test('a cell of a grid is found by its words', async () => {
  const { desktop } = showing(
    grid(
      ['Name', 'Size'],
      [
        ['a.txt', '1'],
        ['b.txt', '2'],
      ],
    ),
  );
  await play(desktop, [click('b.txt', { effect: { state: { selected: true } } }, { role: 'table cell' })]);
  expect(inputsOn(desktop)).toEqual(['click b.txt']);
});

test('an optional step is skipped only when its target is absent', async () => {
  const { desktop } = showing(button('Save'));
  const run = await play(desktop, [
    click('Dismiss', { ...NOTHING, optional: true }),
    click('Save', { ...NOTHING, optional: true }),
  ]);
  expect(run.steps.map(({ status }) => status)).toEqual(['skipped', 'passed']);
});

test('a dry run finds the target and sends nothing', async () => {
  const { desktop } = showing(button('Save'));
  const run = await play(desktop, [click('Save')], { dryRun: true });
  expect([run.steps[0].locator, desktop.received]).toEqual(['atspi', []]);
});

test('a frozen app is named as the cause', async () => {
  const { desktop, window } = showing(button('Save'));
  window.frozen = true;
  expect((await play(desktop, [click('Save')])).code).toBe('app_not_responding');
});

test('a locked screen gets no input', async () => {
  const { desktop } = showing(button('Save'));
  desktop.lock = { kind: 'present', value: 'i3lock' };
  expect([(await play(desktop, [click('Save')])).code, desktop.received]).toEqual(['desktop_locked', []]);
});

test("the person's click halts the run", async () => {
  const { desktop } = showing(button('Save'));
  desktop.clock.after(1000, () => desktop.person.click(Progress.on(desktop.clock, 100), { x: 600, y: 400 }));
  expect((await play(desktop, [click('Missing')])).code).toBe('stopped_by_person');
});

test('a wait is told within two seconds, and its failure gives one reason and what to do', async () => {
  const { desktop } = showing(button('Save draft'));
  const run = await play(desktop, [click('Save', NOTHING)], { stepTimeoutMs: 2000 });
  expect(run.steps[0].log).toEqual([
    'Waiting for the "Save" button: it is not there. Nearest: the "Save draft" button.',
    expect.stringMatching(/^The locators saw this\..*atspi: it is not there$/),
  ]);
  expect(run.error.message).toBe(
    'Could not find the "Save" button in "Main": it is not there. Nearest: the "Save draft" button. ' +
      'If the app has changed for good, edit this step or record the task again.',
  );
});

test.each([
  [click('Save', { effect: { title: true } }), /^Waiting for a sign that .*title/],
  [click('Save', { window: { title: 'Other' } }), /^Waiting for its window\. The window "Other" is not open/],
  [{ action: 'expect', appears: 'Saved' }, /^Waiting for the check to hold\. So far, no new words/],
  [{ action: 'window', class: 'org.example.Ledger' }, /^Waiting for a window of Ledger$/],
])('other waits are told too, each once: %j', async (step, told) => {
  const run = await play(showing(button('Save')).desktop, [step], { stepTimeoutMs: 5000 });
  expect(run.steps[0].log.filter((it) => it.startsWith('Waiting'))).toEqual([expect.stringMatching(told)]);
});

test('where boxes lag, a button that is not at its recorded place is pressed only once it has come to rest', async () => {
  const pressedAfter = async (offset: number) => {
    let pressedAt: number;
    const { desktop, window } = showing(button('OK', () => (pressedAt = desktop.clock.now())));
    window.quirks = { boxesLagMs: 600 };
    const began = desktop.clock.now();
    desktop.clock.after(1, () => window.repaint());
    const box = { x: offset, y: 0, width: 110, height: 24 };
    await play(desktop, [
      { action: 'window', class: 'App' },
      { action: 'wait', ms: 50 },
      click('OK', NOTHING, { box }),
    ]);
    return pressedAt - began;
  };
  expect(await pressedAfter(0)).toBeLessThan(300);
  expect(await pressedAfter(40)).toBeGreaterThan(600);
});
