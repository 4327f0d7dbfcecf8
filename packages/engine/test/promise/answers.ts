// The ways in which a fake app answers the press that is to save something.
import type { FakeDesktop } from '../fake/desktop.ts';
import { button, descendants, label, takesText, widget } from '../fake/widgets.ts';
import type { FakeWindow } from '../fake/window.ts';

const say = (window: FakeWindow, words: string) => window.root.children.push(label(words));

/** None of these saves anything. `success` is the line that the app shows when it has saved. */
export const FAILURES: Record<string, (window: FakeWindow, desktop: FakeDesktop, success: string) => unknown> = {
  'refuses in a line': (window) => say(window, 'The server said no.'),
  'refuses in nearly the words of success': (window, _, success) => say(window, success.replace('was', 'was not')),
  'refuses in an alert': (window) => window.root.children.push(widget('alert', 'Nicht gespeichert')),
  'refuses in a dialog': (owner, desktop) =>
    desktop.show('Error', [label('The disk is full'), button('OK')], { owner }),
  'marks a field as invalid': (window) =>
    Object.assign(descendants(window.root).find(takesText)?.is ?? {}, { invalid: true }),
  'stays busy': (window) => say(window, 'Saving...'),
  'does nothing': () => {},
  freezes: (window) => Object.assign(window, { frozen: true }),
  crashes: (window) => window.crash(),
};
