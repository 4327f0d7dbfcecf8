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
