import { expect, test } from 'vitest';
import { FakeDesktop } from '../fake/desktop.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { button, field, widget } from '../fake/widgets.ts';

const BRIEF = { stepTimeoutMs: 2000 };
const TAB = [click('Notes', { effect: {} }, { role: 'page tab' })];

/** A row for each list of names, in which only the chosen tab is drawn. */
function crowded(...rows: string[][]) {
  const desktop = new FakeDesktop();
  const chosen = [];
  const lists = rows.map((names) => {
    const children = names.map((name, i) => widget('page tab', name, { is: { showing: !i, selected: !i } }));
    const onSelect = (index: number) => {
      chosen.push(names[index]);
      for (const [i, it] of children.entries()) it.is = { showing: i === index, selected: i === index };
    };
    return widget('page tab list', '', { children, onSelect });
  });
  desktop.show('Main', lists);
  return { desktop, chosen };
}

test('a tab that does not fit its row is brought into view and pressed', async () => {
  const { desktop, chosen } = crowded(['Plan', 'Costs', 'Notes']);
  expect([(await play(desktop, TAB, BRIEF)).error, chosen, inputsOn(desktop)]).toEqual([
    null,
    ['Notes'],
    ['click Notes'],
  ]);
});

test('no tab is chosen where two rows hide one of that name, or in a dry run', async () => {
  const [twins, dry] = [crowded(['Plan', 'Notes'], ['Costs', 'Notes']), crowded(['Plan', 'Notes'])];
  expect((await play(twins.desktop, TAB, BRIEF)).code).toBe('target_not_found');
  await play(dry.desktop, TAB, { ...BRIEF, dryRun: true });
  expect([twins.chosen, dry.chosen]).toEqual([[], []]);
});

test('where no tab is marked as selected, only the page that is showing is searched', async () => {
  const desktop = new FakeDesktop();
  const buttons = [button('Reset'), button('Reset')];
  const tabs = buttons.map((it, i) =>
    widget('page tab', '', { children: [widget('panel', '', { children: [it], is: { showing: i === 1 } })] }),
  );
  desktop.show('Main', [widget('scroll pane', '', { children: [widget('page tab list', '', { children: tabs })] })]);
  expect((await play(desktop, [click('Reset', { effect: {} })], BRIEF)).error).toBeNull();
  expect(desktop.received.map((it) => it.widget)).toEqual([buttons[1]]);
});

test('a right click does not choose a tab that it cannot reach', async () => {
  const { desktop, chosen } = crowded(['Plan', 'Notes']);
  expect([(await play(desktop, [{ ...TAB[0], button: 'right' }], BRIEF)).code, chosen]).toEqual([
    'target_not_ready',
    [],
  ]);
});

test.each([
  ['Settings', 'target_not_found', []],
  ['Notes - Editor', undefined, ['click']],
])(
  'a field of the "Notes" page of the window "%s" is sought while another page is on show',
  async (title, code, inputs) => {
    const desktop = new FakeDesktop();
    const shown = widget('page tab', 'Licence', { children: [field('')], is: { selected: true } });
    desktop.show(title, [widget('page tab list', '', { children: [widget('page tab', 'Notes'), shown] })]);
    const ancestors = [{ role: 'page tab', name: 'Notes' }, { role: 'page tab list' }, { role: 'frame', name: title }];
    const steps = [{ action: 'click', target: { role: 'entry', ancestors }, effect: {} }];
    expect([(await play(desktop, steps, BRIEF)).code, inputsOn(desktop)]).toEqual([code, inputs]);
  },
);
