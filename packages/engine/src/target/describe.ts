import type { Target } from '@reprise/schema';
import { quote } from '../text/quote.ts';

const NOUNS: Record<string, string> = {
  'push button': 'button',
  'toggle button': 'button',
  'check menu item': 'menu item',
  'radio menu item': 'menu item',
  'page tab': 'tab',
  'combo box': 'drop-down list',
  'table cell': 'item',
  'list item': 'item',
  'table column header': 'column header',
  'password text': 'password field',
  'document web': 'page',
  'scroll pane': 'pane',
  entry: 'field',
  text: 'text field',
  static: 'text',
  label: 'text',
};

export function describeTarget({ role, name, label, near, byLabel }: Target): string {
  const noun = role ? (NOUNS[role] ?? role) : undefined;
  const words = name ?? label;
  const row = near?.length ? ` near ${[near].flat().map(quote).join(' and ')}` : '';
  if (byLabel && label) return `the value beside ${quote(label)}${row}`;
  if (words) return noun ? `the ${quote(words)} ${noun}${row}` : `${quote(words)}${row}`;
  return `the ${noun ?? 'recorded spot'}${row}`;
}
