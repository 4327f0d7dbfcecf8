import { FakeDesktop } from './desktop.ts';
import { button, type Widget } from './widgets.ts';

/** A window with a Save button over the other widgets. The app does `react` some time after each press. */
export function withSaveButton(react, { widgets = [] as Widget[], delayMs = 0, env = {} } = {}) {
  const desktop = new FakeDesktop(env);
  const later = () => {
    react({ desktop, window, shown: window.root.children });
    window.repaint();
  };
  const save = button('Save', () => desktop.clock.after(delayMs, later));
  const window = desktop.show('Main', [save, ...widgets]);
  return { desktop, window, save };
}
