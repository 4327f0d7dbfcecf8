import { expect, test } from 'vitest';
import { pointIn } from '../../src/geometry.ts';
import { Progress } from '../../src/progress.ts';
import { withTick } from '../../src/record/effect.ts';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { button, field } from '../fake/widgets.ts';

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

test.each([
  [20, true],
  [6, undefined],
])('text that Tab follows at once is read back only if the field showed it: room for %i', async (maxLength, value) => {
  const desktop = new FakeDesktop();
  const city = field('City', 'Old ', { maxLength });
  desktop.show('Main', [city, field('Street')]);
  const task = await demonstrate(desktop, async (person) => {
    await person.click(city);
    await desktop.person.type(Progress.on(desktop.clock, 1000), 'Lisbon', {});
    await person.press('Tab');
  });
  expect(task.steps.find(({ action }) => action === 'type').effect.value).toBe(value);
});

test('a hurried click keeps the name of a button that the browser at first gave none', async () => {
  const desktop = new FakeDesktop();
  const save = button('', () => window.repaint({ title: 'Saved - Chromium' }));
  const { window } = showPage(desktop, 'http://shop.test/', [save]);
  const task = await demonstrate(desktop, async (person) => {
    save.name = 'Save';
    await desktop.person.click(Progress.on(desktop.clock, 1000), pointIn(save.box));
    await person.wait();
  });
  expect(task.steps.find(({ action }) => action === 'click').target.name).toBe('Save');
});

test.each([
  [false, { checked: false }],
  [true, undefined],
])('a ticked box whose new state was not seen, where it may be a radio button: %s', (radiosAreCheckBoxes, state) => {
  const element = { quirks: { radiosAreCheckBoxes } };
  const snapshot = { element, target: { role: 'check box' }, state: { enabled: true, checked: true }, readAt: 0 };
  expect(withTick({ area: { x: 0, y: 0, width: 20, height: 20 } }, snapshot, 100).state).toEqual(state);
});
