import { Progress } from '../../src/progress.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { button, checkBox, field, grid, widget } from '../fake/widgets.ts';
import { conformsToPorts } from './conformance.ts';

conformsToPorts(async () => {
  const desktop = new FakeDesktop();
  const ask = () => {
    const dialog = desktop.show('Question', [button('Close', () => dialog.close())], { owner: window });
  };
  const window = desktop.show('Ports', [
    field('Name'),
    widget('password text', 'PIN', { text: '4711' }),
    checkBox('Urgent'),
    button('Ask', ask),
    grid(
      ['Customer', 'Orders'],
      [
        ['Alder', '3'],
        ['Birch', '5'],
      ],
    ),
    button('Remove me', () => window.root.children.pop()),
  ]);
  const soon = () => Progress.on(desktop.clock, 1000);
  return {
    desktop,
    person: {
      click: (point) => desktop.person.click(soon(), point),
      type: (text) => desktop.person.type(soon(), text, {}),
    },
    drive: (work) => desktop.clock.drive(work),
    stop: () => desktop.close(),
  };
});
