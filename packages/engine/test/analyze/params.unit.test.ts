import { expect, test } from 'vitest';
import { parameterize } from '../../src/analyze/params.ts';

const clickIn = (dialog: string, target) => ({
  step: { action: 'click', target: { ...target, ancestors: [{ role: 'dialog', name: dialog }] } },
});

test.each([
  ['stays where its dialog lists it', 'Room', 'Where?\nOffice\nCellar', 'Where?\nOffice\nCellar'],
  ['is a parameter where its dialog asks about it', 'Room', 'Book Cellar?\nCellar', 'Book {{room}}?\nCellar'],
  ['is a parameter in a later dialog', 'Confirm', 'Book this room?\nCellar', 'Book this room?\n{{room}}'],
])('the name of a picked option %s', (_, dialog, question, expected) => {
  const drafts = [
    clickIn('Room', { role: 'radio button', name: 'Cellar' }),
    clickIn(dialog, { role: 'push button', name: 'Save', question }),
  ];
  expect(parameterize(drafts, { room: 'Cellar' }).steps[1].target.question).toBe(expected);
});

test('a value that the task has typed into a row does not come to name that row', () => {
  const inRow = (...row: string[]) => ({
    step: { action: 'click', target: { role: 'table cell', near: ['Toner'] } },
    row,
  });
  const typing = { step: { action: 'type', text: '120' } };
  const nearOfLast = (...drafts) => parameterize(drafts, { count: '120' }).steps.at(-1).target.near;
  expect(nearOfLast(inRow('Toner', '4'), typing, inRow('Toner', '120'))).toEqual(['Toner']);
  expect(nearOfLast(typing, inRow('Toner', '120'))).toEqual(['{{count}}']);
});
