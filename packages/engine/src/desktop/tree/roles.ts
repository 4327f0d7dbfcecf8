const list = (text: string): string[] => text.split(',').map((name) => name.trim());
const group = (text: string): ReadonlySet<string> => new Set(list(text));

export const ROLES = list(`invalid, accelerator label, alert, animation, arrow, calendar, canvas, check box,
  check menu item, color chooser, column header, combo box, date editor, desktop icon, desktop frame, dial, dialog,
  directory pane, drawing area, file chooser, filler, focus traversable, font chooser, frame, glass pane,
  html container, icon, image, internal frame, label, layered pane, list, list item, menu, menu bar, menu item,
  option pane, page tab, page tab list, panel, password text, popup menu, progress bar, push button, radio button,
  radio menu item, root pane, row header, scroll bar, scroll pane, separator, slider, spin button, split pane,
  status bar, table, table cell, table column header, table row header, tearoff menu item, terminal, text,
  toggle button, tool bar, tool tip, tree, tree table, unknown, viewport, window, extended, header, footer, paragraph,
  ruler, application, autocomplete, editbar, embedded, entry, chart, caption, document frame, heading, page, section,
  redundant object, form, link, input method window, table row, tree item, document spreadsheet,
  document presentation, document text, document web, document email, comment, list box, grouping, image map,
  notification, info bar, level bar, title bar, block quote, audio, video, definition, article, landmark, log, marquee,
  math, rating, timer, static, math fraction, math root, subscript, superscript, description list, description term,
  description value, footnote, content deletion, content insertion, mark, suggestion, push button menu, switch`);

export const STATE_BITS = {
  active: 1,
  busy: 3,
  checked: 4,
  defunct: 6,
  editable: 7,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  modal: 16,
  multiLine: 17,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  singleLine: 26,
  visible: 30,
  managesDescendants: 31,
  indeterminate: 32,
  required: 33,
  invalid: 36,
  isDefault: 39,
  checkable: 41,
  readOnly: 43,
} as const;
export type States = Record<keyof typeof STATE_BITS, boolean>;

export const MENU_ITEMS = group('menu, menu item, check menu item, radio menu item');
export const TOGGLES = group('check box, radio button, toggle button, switch');
/** Any point of these does the same, and the words or pictures inside are a part of them. */
export const BUTTONS: ReadonlySet<string> = new Set([
  ...MENU_ITEMS,
  ...TOGGLES,
  ...list('push button, push button menu, link, page tab, combo box, table column header'),
]);
export const FIELDS = group('text, entry, password text, spin button, editbar, date editor');
/** Gestures move these from the value that they have to another. */
export const ADJUSTABLE = group('slider, spin button');
export const TURNED_BY_THE_WHEEL = group('slider, spin button, combo box');
export const TABLES = group('table, tree table, tree, list');
export const ROWS = group('table row, list item, tree item, article');
export const ITEMS = group('table cell, list item, tree item, icon');
/** Text to read. Where it has no name, its content is its name. */
export const PROSE = group(`label, static, paragraph, heading, section, caption, table cell, row header, column header,
  table row header, list item, description term, description value, status bar, alert`);
/** These only hold other things. */
export const CONTAINERS = group('panel, filler, section, viewport, list, grouping, landmark, article');
export const SCROLLERS = group('scroll pane, viewport, document web');
export const TOPS = group('application, frame, dialog, window, file chooser, document web, invalid');

const FAMILIES = [
  MENU_ITEMS,
  group('push button, push button menu, toggle button'),
  group('text, entry, password text, editbar'),
  group('label, static'),
  group('check box, switch'),
  ITEMS,
];

/** A role as a person may write it, in AT-SPI's spelling. */
export function spellRole(role: string): string {
  const spelled = role.trim().toLowerCase().replace(/[_-]/g, ' ');
  return spelled === 'button' ? 'push button' : (ROLES.find((it) => it.replace(/ /g, '') === spelled) ?? spelled);
}

/** The roles that toolkits give to the same kind of control. */
export const familyOf = (role: string): ReadonlySet<string> => FAMILIES.find((it) => it.has(role)) ?? new Set([role]);
