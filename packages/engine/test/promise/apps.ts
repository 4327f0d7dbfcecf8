// Random forms and tables. Each has a list of entries, its fields or rows, which a test changes before the replay.
import fc from 'fast-check';
import { FakeDesktop } from '../fake/desktop.ts';
import { button, checkBox, field, grid, label, line, panel, row, widget } from '../fake/widgets.ts';
import { FAILURES } from './answers.ts';

/** Many of them begin or end alike, so that a loose comparison takes one for another. */
const LABELS = ['Name', 'Last name', 'Name of firm', 'Amount', 'Amount due', 'Line 1', 'Line 2', 'Line 12', 'City'];
const ROW_NAMES = [
  'Stapler',
  'Stapler pins',
  'Red Stapler',
  'Invoice 1001',
  'Invoice 1002',
  'Invoice 100',
  'Zoë',
  'Zoe',
];
const VALUES = ['Lisbon', 'Harbor Ltd', '450', '12.75', 'A-7 (east)', 'Žižkov'];

const entries = (names: string[]) =>
  fc.uniqueArray(
    fc.record({ name: fc.constantFrom(...names), value: fc.constantFrom('', '1', '20', '20', 'Open', 'Paid') }),
    { minLength: 2, maxLength: 5, selector: ({ name }) => name },
  );

const common = {
  values: fc.shuffledSubarray(VALUES, { minLength: 2, maxLength: 2 }),
  delayMs: fc.integer({ min: 0, max: 1500 }),
};

/**
 * An app's window. `meant` holds the widgets that may get input, and `saved` what the app has saved. An entry is meant
 * if it has the mark `isMeant`, whatever it is called and wherever it lies.
 */
function openApp({ delayMs }, failure: string | undefined, build) {
  const desktop = new FakeDesktop();
  const [meant, saved] = [new Set(), []];
  const mean = (it, isMeant) => {
    if (isMeant) meant.add(it);
    return it;
  };
  const save = (data, success: string, show = () => window.root.children.push(label(success))) =>
    desktop.clock.after(delayMs, () => {
      if (failure) FAILURES[failure](window, desktop, success);
      else {
        saved.push(data);
        show();
      }
      window.repaint();
    });
  const ask = (question: string, isMeant: boolean, confirmed: () => void) => {
    const yes = mean(
      button('Yes', () => [dialog.close(), confirmed()]),
      isMeant,
    );
    const dialog = desktop.show('Question', [label(question), line(button('No'), yes)], { owner: window });
  };
  const window = desktop.show('Orders', build({ mean, save, ask }));
  return { desktop, meant, saved };
}

/** The person fills in one field, perhaps ticks a box, and saves. */
const form = {
  specs: fc.record({
    ...common,
    entries: entries(LABELS),
    labels: fc.constantFrom('own', 'left', 'above'),
    ticks: fc.boolean(),
  }),
  open: (spec, entries, { failure, serial }) =>
    openApp(spec, failure, ({ mean, save }) => {
      const fields = entries.map(({ name, value, isMeant }) =>
        mean(field(spec.labels === 'own' ? name : '', value), isMeant),
      );
      const place = { own: (_, it) => it, left: line, above: panel }[spec.labels];
      const box = mean(checkBox('Urgent'), spec.ticks);
      const edits = () =>
        entries.flatMap((it, i) => (fields[i].text === it.value ? [] : { name: it.name, value: fields[i].text }));
      const submit = () => save({ edits: edits(), urgent: box.is.checked }, `Order ${serial} was saved.`);
      return [
        ...entries.map(({ name }, i) => place(label(name), fields[i])),
        box,
        mean(button('Save', submit), true),
        button('Save as draft'),
      ];
    }),
  async work(person, spec, find) {
    await person.click(find('entry'));
    await person.press('ctrl+a');
    await person.type(spec.values[0]);
    if (spec.ticks) await person.click(find('check box'));
    await person.click(find('push button'));
  },
  params: (_, value) => ({ value }),
  outcome: (spec, name, value) => ({ edits: [{ name, value }], urgent: spec.ticks }),
};

/** The person presses the button of one row. The app may ask first, and then says so or only takes the row away. */
const list = {
  specs: fc.record({ ...common, entries: entries(ROW_NAMES), asks: fc.boolean(), says: fc.boolean() }),
  open: (spec, entries, { failure }) =>
    openApp(spec, failure, ({ mean, save, ask }) => {
      const rows = entries.map(({ name, value, isMeant }) => {
        const removeRow = () => rows.splice(rows.indexOf(own), 1);
        const approve = () => save(name, `${name} was approved.`, spec.says ? undefined : removeRow);
        const press = spec.asks ? () => ask(`Approve ${name}?`, isMeant, approve) : approve;
        const own = row(label(name), label(value), mean(button('Approve', press), isMeant), button('Delete'));
        return own;
      });
      return [widget('panel', '', { children: rows })];
    }),
  async work(person, spec, find) {
    await person.click(find('push button'));
    if (spec.asks) await person.click(find('push button'));
  },
  params: (name) => ({ name }),
  outcome: (_, name) => name,
};

/** The person picks a cell by its row and column, and gives it a value in a field under the table. */
const table = {
  specs: fc.record({ ...common, entries: entries(ROW_NAMES), numbered: fc.boolean() }),
  open: (spec, entries, { failure, moved }) =>
    openApp(spec, failure, ({ mean, save }) => {
      const headers = [
        ...(spec.numbered ? ['No.'] : []),
        'Article',
        ...(moved ? ['Ordered', 'Stock'] : ['Stock', 'Ordered']),
      ];
      const textsOf = ({ name, value }, i) => ({ 'No.': `${i + 1}`, Article: name, Stock: value, Ordered: '20' });
      const cells = grid(
        headers,
        entries.map((it, i) => headers.map((header) => textsOf(it, i)[header])),
      );
      for (const [i, { isMeant }] of entries.entries())
        mean(cells.children[i].children[headers.indexOf('Stock')], isMeant);
      const editor = mean(field('New value'), true);
      const apply = () => {
        const at = cells.children.findIndex(({ children }) => children.some(({ is }) => is.selected));
        const column = headers[cells.children[at].children.findIndex(({ is }) => is.selected)];
        save({ name: entries[at].name, column, value: editor.text }, 'The change was saved.');
      };
      return [cells, editor, mean(button('Apply', apply), true)];
    }),
  async work(person, spec, find) {
    await person.click(find('table cell'));
    await person.click(find('entry'));
    await person.type(spec.values[0]);
    await person.click(find('push button'));
  },
  params: (name, value) => ({ name, value }),
  outcome: (_, name, value) => ({ name, column: 'Stock', value }),
};

export const APPS = { form, list, table };
