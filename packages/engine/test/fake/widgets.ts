// The controls of a fake app: plain objects that a test changes as it likes.
import type { Box } from '@reprise/schema';
import { FIELDS } from '../../src/desktop/tree/roles.ts';

export interface Widget {
  id: string;
  role: string;
  name: string;
  children: Widget[];
  /** The content of a field, with the selection in it. */
  text?: string;
  selection?: [from: number, to: number];
  /** The most characters that a field takes. */
  maxLength?: number;
  /** The number in a cell, and the address of a page. */
  value?: number;
  url?: string;
  range?: { least: number; most: number };
  /** The field of a list of suggestions. */
  controller?: Widget;
  attributes?: Record<string, string>;
  actionName?: string;
  /** States such as `checked` or `enabled: false`. */
  is: Record<string, boolean>;
  /** Its children lie side by side. */
  across?: boolean;
  /** For a table that makes its cells on demand. Its children are its rows. */
  headers?: Widget[];
  /** Set by the layout. */
  box?: Box;
  parent?: Widget;
  onPress?(): void;
  onSelect?(index: number): void;
}

const CELL = { width: 110, height: 24 };
let made = 0;

export const widget = (role: string, name = '', more: Partial<Widget> = {}): Widget => ({
  id: `widget ${++made}`,
  role,
  name,
  children: [],
  is: {},
  ...more,
});

export const button = (name: string, onPress?: () => void) => widget('push button', name, { onPress });
export const label = (words: string) => widget('label', words);
export const field = (name: string, text = '', more: Partial<Widget> = {}) => widget('entry', name, { text, ...more });
export const checkBox = (name: string, checked = false) => widget('check box', name, { is: { checked } });
export const row = (...children: Widget[]) => widget('table row', '', { children, across: true });
export const line = (...children: Widget[]) => widget('filler', '', { children, across: true });
export const panel = (...children: Widget[]) => widget('panel', '', { children });

export const grid = (headers: string[], rows: string[][]) =>
  widget('table', '', {
    headers: headers.map((name) => widget('table column header', name)),
    children: rows.map((cells) => row(...cells.map((name) => widget('table cell', name)))),
  });

export const takesText = (it: Widget) => FIELDS.has(it.role) && it.is.editable !== false;

export function descendants(root: Widget, found: Widget[] = []): Widget[] {
  found.push(root);
  for (const header of root.headers ?? []) descendants(header, found);
  for (const child of root.children) descendants(child, found);
  return found;
}

/** Gives every widget under the root its parent and its box. */
export function layOut(root: Widget, x: number, y: number): Box {
  const box = { x, y, width: 0, height: 0 };
  const children = root.headers ? [line(...root.headers), ...root.children] : root.children;
  for (const child of children) {
    const { width, height } = root.across ? layOut(child, x + box.width, y) : layOut(child, x, y + box.height);
    box.width = root.across ? box.width + width : Math.max(box.width, width);
    box.height = root.across ? Math.max(box.height, height) : box.height + height;
    child.parent = root;
    if (root.headers) for (const cell of child.children) cell.parent = root;
  }
  root.box = children.length ? box : { x, y, ...CELL };
  return root.box;
}
