import { expect, test } from 'vitest';
import { FakeDesktop } from '../fake/desktop.ts';
import { inputsOn, play } from '../fake/play.ts';
import { checkBox, line, widget } from '../fake/widgets.ts';

const ROWS_IN_SIGHT = 5;
const ROW_HEIGHT = 24;

/** A list of tick boxes that moves by one row for each notch, and takes `notchMs` over each. */
function slowList(notchMs: number) {
  const desktop = new FakeDesktop();
  const boxes = Array.from({ length: 30 }, (_, i) => checkBox(`Row ${i}`));
  const pane = widget('scroll pane', '', { children: boxes });
  const window = desktop.show('Main', [pane]);
  let [top, queued] = [0, 0];
  window.repaint = () => {
    pane.box = { ...pane.box, height: ROWS_IN_SIGHT * ROW_HEIGHT };
    for (const [i, it] of boxes.entries()) it.box = { ...it.box, y: pane.box.y + (i - top) * ROW_HEIGHT };
    desktop.changed(pane.box);
  };
  window.onWheel = (direction, notches) => {
    const take = () => {
      queued--;
      top += direction === 'down' ? 1 : -1;
      window.repaint();
    };
    for (let i = 0; i < notches; i++) desktop.clock.after(++queued * notchMs, take);
  };
  window.repaint();
  return { desktop, waitingNotches: () => queued };
}

test.each([30, 60, 150])('nothing is pressed while notches wait in an app that takes %i ms for each', async (ms) => {
  const { desktop, waitingNotches } = slowList(ms);
  const target = { role: 'check box', name: 'Row 9' };
  const { error } = await play(desktop, [{ action: 'click', target, effect: { state: { checked: true } } }]);
  expect([error, inputsOn(desktop), waitingNotches()]).toEqual([null, ['click Row 9'], 0]);
});

/** A pane whose last box is out of sight, under a row of these controls. `wheeled` has the role under each turn. */
function paneUnder(...roles: string[]) {
  const desktop = new FakeDesktop();
  const controls = roles.map((role) => widget(role));
  const boxes = Array.from({ length: 8 }, (_, i) => checkBox(`Row ${i}`));
  const pane = widget('scroll pane', '', {
    children: [{ ...line(...controls), role: 'panel', name: 'Form' }, ...boxes],
  });
  const window = desktop.show('Main', [pane]);
  pane.box = { ...pane.box, height: ROWS_IN_SIGHT * ROW_HEIGHT };
  const wheeled = [];
  window.onWheel = (_direction, _notches, { x }) => {
    wheeled.push(controls.find(({ box }) => x >= box.x && x < box.x + box.width).role);
    window.repaint();
  };
  return { desktop, wheeled };
}

const LAST_BOX = { action: 'click', target: { role: 'check box', name: 'Row 7' } };
const SCROLL = { action: 'scroll', direction: 'down', target: { role: 'scroll pane' } };

test.each([LAST_BOX, SCROLL, { ...SCROLL, target: { role: 'panel', name: 'Form' } }])(
  'a $action step turns the wheel where no spin button will pass under it',
  async (step) => {
    const { desktop, wheeled } = paneUnder('label', 'spin button', 'spin button');
    expect([(await play(desktop, [step])).error, wheeled]).toEqual([null, ['label']]);
  },
);

test('the wheel is not turned where a control would pass under it at either edge', async () => {
  const { desktop, wheeled } = paneUnder('combo box', 'slider');
  expect([(await play(desktop, [LAST_BOX], { stepTimeoutMs: 2000 })).code, wheeled]).toEqual(['target_not_ready', []]);
});

test('a recorded scroll stops where it could only turn a control', async () => {
  const { desktop, wheeled } = paneUnder('combo box', 'slider');
  const step = { ...SCROLL, target: { ...SCROLL.target, point: { x: 0.8, y: 0.1 } } };
  expect([(await play(desktop, [step])).error.message, wheeled]).toEqual([
    expect.stringMatching(/^Nothing was scrolled/),
    [],
  ]);
});
