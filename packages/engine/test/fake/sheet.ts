// A spreadsheet that, like a real one, completes words, converts numbers and computes formulas.
import type { FakeDesktop } from './desktop.ts';
import { button, row, type Widget, widget } from './widgets.ts';

function commit(cell: Widget, typed: string) {
  const sum = /^=(\d+)\+(\d+)$/.exec(typed);
  cell.value = sum ? Number(sum[1]) + Number(sum[2]) : /^[\d.]+$/.test(typed) ? Number(typed) : undefined;
  cell.text = cell.value === undefined ? typed.replace(/^'/, '') : String(cell.value);
}

/** Opens a sheet with the cursor in A1. `correct` changes what was typed as it is committed. */
export function showSheet(desktop: FakeDesktop, texts: string[][], correct = (typed: string) => typed) {
  const cells = [...texts, texts[0].map(() => '')].map((words, y) =>
    words.map((text, x) => widget('table cell', `${'ABCD'[x]}${y + 1}`, { text })),
  );
  const table = widget('table', '', { headers: [], children: cells.map((it) => row(...it)) });
  const window = desktop.show('Stock', [widget('document spreadsheet', '', { children: [table] }), button('Save')]);
  window.setFocus(cells[0][0]);
  let [typed, completion] = ['', ''];

  function leaveCell(across: number, down: number) {
    const y = cells.findIndex((it) => it.includes(window.focus));
    const x = cells[y].indexOf(window.focus);
    if (typed) commit(window.focus, correct(typed + completion));
    [typed, completion] = ['', ''];
    window.setFocus(cells[y + down]?.[x + across] ?? window.focus);
    window.repaint();
  }

  window.type = (text) => {
    desktop.received.push({ input: text, widget: window.focus });
    for (const character of text) {
      if (character === '\t' || character === '\n') leaveCell(Number(character === '\t'), Number(character === '\n'));
      else {
        typed += character;
        const known = /^\p{L}/u.test(typed) && cells.flat().find((it) => it.text.startsWith(typed));
        completion = known ? known.text.slice(typed.length) : '';
      }
    }
  };
  window.key = (keys) => {
    if (keys === 'Delete') completion = '';
    if (keys === 'Tab' || keys === 'Return') window.type(keys === 'Tab' ? '\t' : '\n');
  };
  return { window, cells, texts: () => cells.map((it) => it.map(({ text }) => text)) };
}
