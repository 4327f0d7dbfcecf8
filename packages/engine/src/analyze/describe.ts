import type { Step, StepOf, Target } from '@reprise/schema';

const LONGEST_QUOTE = 80;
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

function quote(text: string): string {
  const letters = [...text.replaceAll('\n', '⏎').replaceAll('\t', '⇥')];
  return `"${letters.slice(0, LONGEST_QUOTE).join('')}${letters.length > LONGEST_QUOTE ? '…' : ''}"`;
}

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const chord = (keys: string): string =>
  keys
    .split(/\+(?=.)/)
    .map(capital)
    .join('+')
    .replace(/Return$/, 'Enter');

export function describeTarget({ role, name, label, near, byLabel }: Target): string {
  const noun = role ? (NOUNS[role] ?? role) : undefined;
  const words = name ?? label;
  const row = near?.length ? ` near ${[near].flat().map(quote).join(' and ')}` : '';
  if (byLabel && label) return `the value beside ${quote(label)}${row}`;
  if (words) return noun ? `the ${quote(words)} ${noun}${row}` : `${quote(words)}${row}`;
  return `the ${noun ?? 'recorded spot'}${row}`;
}

function describeClick({ target, button = 'left', count = 1, modifiers = [] }: StepOf<'click'>): string {
  const kinds = [...modifiers, ['', 'double', 'triple'][count - 1], button === 'left' ? '' : button, 'click'];
  return `${capital(kinds.filter(Boolean).join('-'))} ${describeTarget(target)}`;
}

function describeExpectation({
  text,
  target,
  state,
  window,
  file,
  contains,
  equals,
  absent,
}: StepOf<'expect'>): string {
  const subject =
    (file && `the file ${file}`) ||
    (target && describeTarget(target)) ||
    (text && quote(text)) ||
    `the window ${quote(window?.title ?? window?.class ?? '')}`;
  const claims = [
    ...Object.entries(state ?? {}).map(([name, on]) => `is ${on ? '' : 'not '}${name}`),
    ...(contains === undefined ? [] : [`contains ${quote(contains)}`]),
    ...(equals === undefined ? [] : [`is ${quote(equals)}`]),
  ].join(' and ');
  if (!claims) return `Expect that ${subject} is ${absent ? 'not ' : ''}there`;
  return `${absent ? 'Rule out' : 'Expect'} that ${subject} ${claims}`;
}

/** A step in plain words. */
export function describeStep(step: Step): string {
  switch (step.action) {
    case 'window': {
      if (step.desktop) return 'Show the desktop';
      const app = step.class ?? step.app;
      const shown = step.url ?? step.title;
      return `Go to ${[app, shown && quote(shown)].filter(Boolean).join(', ')}`;
    }
    case 'click':
      return describeClick(step);
    case 'hover':
      return `Point at ${describeTarget(step.target)}`;
    case 'drag':
      return `Drag ${describeTarget(step.target)} to ${describeTarget(step.to)}`;
    case 'scroll':
      return `Scroll ${step.direction}${step.target?.role ? ` in ${describeTarget(step.target)}` : ''}`;
    case 'type':
      return `Type ${quote(step.text)}${step.target?.role ? ` into ${describeTarget(step.target)}` : ''}`;
    case 'key':
      return `Press ${chord(step.keys)}${(step.count ?? 1) > 1 ? ` ${step.count} times` : ''}`;
    case 'wait':
      return `Wait ${step.ms} ms`;
    case 'expect':
      return describeExpectation(step);
    case 'read':
      return `Read ${describeTarget(step.target)} as ${step.as}`;
    case 'script':
      return `Run the script ${quote(step.run)}`;
  }
}
