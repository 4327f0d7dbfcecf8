import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { button } from '../fake/widgets.ts';

test('a recording that is stopped while the app is busy still has the effect of its last input', async () => {
  const desktop = new FakeDesktop();
  const save = button('Save', () => {
    window.frozen = true;
    desktop.clock.after(4500, () => {
      window.frozen = false;
      window.repaint({ title: 'Saved' });
    });
  });
  const window = desktop.show('Draft', [save]);
  const task = await demonstrate(desktop, (person) => person.click(save));
  expect(task.steps.find(({ action }) => action === 'click').effect.title).toBe(true);
});
