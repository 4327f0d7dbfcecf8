import { expect, test } from 'vitest';
import { withWarnings } from '../../src/analyze/warnings.ts';

const warningFor = (target) => withWarnings([{ action: 'click', target, effect: { screen: true } }], [])[0].warning;

test('a field with no words is warned of, unless it is a line of a labelled one', () => {
  const field = { role: 'entry', image: 'field.png' };
  expect(warningFor(field)).toContain('by its picture alone');
  expect(warningFor({ ...field, fieldLine: { label: 'Address', number: 2, count: 3 } })).toBeUndefined();
});
