import type { Target } from '@reprise/schema';
import { tidy } from '../text/compare.ts';
import { quote } from '../text/quote.ts';
import { isKnownByRow } from './cell.ts';
import { nearOf } from './target.ts';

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
  paragraph: 'text',
  section: 'area',
  panel: 'area',
  filler: 'area',
  unknown: 'area',
  static: 'text',
  label: 'text',
};

export function describeTarget(target: Target): string {
  const { colour, table, tableOfTwo } = target;
  const whichTable = table ? quote(table) : tableOfTwo;
  return `${describeControl(target)}${colour ? ` of the colour ${colour}` : ''}${whichTable ? ` in the ${whichTable} table` : ''}`;
}

function describeControl(target: Target): string {
  const { role, name, label, near, byLabel, column, caret, cell } = target;
  if (caret?.before !== undefined) {
    const before = tidy(caret.before).slice(-30);
    return before
      ? `the text after ${quote(before)}`
      : `the text before ${quote(tidy(caret.after ?? '').slice(0, 30))}`;
  }
  if (isKnownByRow(target)) {
    const row = cell?.newRow ? 'the first empty row' : `the row of ${nearOf(target).map(quote).join(' and ')}`;
    return `the ${column ? `${quote(column)} ` : ''}cell in ${row}`;
  }
  if (target.area === 'main') return "the window's main area";
  const noun = role ? (NOUNS[role] ?? role) : undefined;
  const words = name ?? target.placeholder ?? label ?? column;
  const row = near?.length ? ` near ${[near].flat().map(quote).join(' and ')}` : '';
  const place = target.order ? ` (${target.order.index + 1} of ${target.order.count})` : '';
  if (target.arrow) return `the scroll bar's ${target.arrow} arrow${row}`;
  if (target.under) return `the ${noun ?? 'field'} under ${quote(target.under)}`;
  if (target.fieldLine && !words)
    return `line ${target.fieldLine.number} of the ${quote(target.fieldLine.label)} field${row}`;
  if (byLabel && label) return `the value beside ${quote(label)}${row}`;
  if (words) return noun ? `the ${quote(words)} ${noun}${row}${place}` : `${quote(words)}${row}`;
  return `the ${noun ?? (target.area ? 'blank place' : 'icon')}${row}${place}`;
}
