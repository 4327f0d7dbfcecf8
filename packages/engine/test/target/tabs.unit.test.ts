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
  return { desktop, chosen, lists };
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

/** Clicks a field that was recorded on the page "Notes", while the page "Licence" is on show. */
async function clickOnOtherPage(titleThen: string, titleNow: string, page = 'Notes') {
  const desktop = new FakeDesktop();
  const shown = widget('page tab', 'Licence', { children: [field('')], is: { selected: true } });
  const tabs = [widget('page tab', 'Notes'), widget('page tab', 'Plan'), shown];
  desktop.show(titleNow, [widget('page tab list', '', { children: tabs })]);
  const ancestors = [
    { role: 'page tab', name: 'Notes' },
    { role: 'page tab list' },
    { role: 'frame', name: titleThen },
  ];
  const steps = [{ action: 'click', target: { role: 'entry', ancestors }, effect: {} }];
  const task = { name: 'Task', params: { page: { default: 'Notes' } }, steps };
  return [(await play(desktop, task, { ...BRIEF, params: { page } })).code, inputsOn(desktop)];
}

test.each([
  ['Settings', 'Settings', 'target_not_found', []],
  ['Notes settings', 'Notes settings', 'target_not_found', []],
  ['Notes - Editor', 'Licence - Editor', undefined, ['click']],
])('a field of another page stands in only if the title follows the tab: "%s", "%s"', async (then, now, ...outcome) => {
  expect(await clickOnOtherPage(then, now)).toEqual(outcome);
});

test('a field is sought on the page that a parameter names', async () => {
  expect(await clickOnOtherPage('Settings', 'Settings', 'Licence')).toEqual([undefined, ['click']]);
  expect(await clickOnOtherPage('Settings', 'Settings', 'Plan')).toEqual(['target_not_found', []]);
});

test('a disabled tab that does not fit its row is not chosen', async () => {
  const { desktop, chosen, lists } = crowded(['Plan', 'Notes']);
  Object.assign(lists[0].children[1].is, { enabled: false, sensitive: false });
  expect([(await play(desktop, TAB, BRIEF)).code, chosen]).toEqual(['target_not_ready', []]);
});
