import { expect, test } from 'vitest';
import { FakeDesktop } from '../fake/desktop.ts';
import { inputsOn, play } from '../fake/play.ts';
import { checkBox, widget } from '../fake/widgets.ts';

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
