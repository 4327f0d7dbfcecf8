// Short ways to write the steps of format 2.
import { row, type Widget, widget } from '../fake/widgets.ts';

export const set = (as: string, value: unknown) => ({ action: 'set', as, value });
export const append = (as: string, item: unknown) => ({ action: 'set', as, append: item });
export const each = (list: string, steps: object[], more = {}) => ({
  action: 'each',
  in: list,
  as: 'row',
  steps,
  ...more,
});
export const repeat = (max: number, steps: object[]) => ({ action: 'repeat', max, steps });
export const when = (check: object, steps: object[], otherwise?: object[]) => ({
  action: 'if',
  when: check,
  steps,
  else: otherwise,
});
export const BREAK = { action: 'break' };
export const READ_ROWS = { action: 'read', target: { role: 'table' }, format: 'table', as: 'rows' };

export const cell = (text: string, ...children: Widget[]) => widget('table cell', text, { text, children });
export const headerRow = (...names: string[]) => row(...names.map((text) => widget('column header', text, { text })));

export const pathsOf = ({ steps }) => steps.map(({ path, status }) => `${path} ${status}`);
