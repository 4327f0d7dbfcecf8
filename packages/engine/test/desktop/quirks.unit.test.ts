import { expect, test } from 'vitest';
import { quirksOf } from '../../src/desktop/atspi/quirks/table.ts';

test.each([
  ['Add A_larm Add Alarm', 'Add Alarm'],
  ['_Open Open', 'Open'],
  ['Bora Bora', 'Bora Bora'],
  ['my_notes old', 'my_notes old'],
])('GTK 4 names a thing "%s" that a person calls "%s"', (name, said) => {
  expect(quirksOf({ toolkit: 'gtk', majorVersion: 4, windowClass: '' }).correctName(name)).toBe(said);
});

test.each([
  ['contents', ''],
  ['attribute', undefined],
])("the name that Chromium gives a focused container from its %s is corrected to '%s'", async (source, words) => {
  const container = {
    role: async () => 'section',
    name: async () => 'Select Post Courier',
    text: async () => '\ufffc\ufffc',
    states: async () => ({ focused: true }),
    attributes: async () => ({ 'name-from': source }),
  };
  const { correctWords } = quirksOf({ toolkit: 'chromium', majorVersion: 1, windowClass: '' });
  expect(await correctWords(container)).toBe(words);
});

test("GTK 4.18's hit test is believed only of a window, and only as far as the tree goes", async () => {
  const quirksOfGtk = (minorVersion) => quirksOf({ toolkit: 'gtk', majorVersion: 4, minorVersion, windowClass: '' });
  const element = (role, ...ancestors) => ({ role: async () => role, ancestors: async () => ancestors });
  const [frame, field] = [element('frame'), element('text')];
  expect(await quirksOfGtk(18).correctHit(frame, element('invalid', field, frame))).toBe(field);
  expect(await quirksOfGtk(18).correctHit(element('panel'), field)).toBeUndefined();
  expect(quirksOfGtk(8).correctHit).toBeUndefined();
});
