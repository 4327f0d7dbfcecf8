import { expect, test } from 'vitest';
import { locate } from '../../src/locate/chain.ts';
import { Progress } from '../../src/progress.ts';

/** The result, and who was asked, when `cdp`, `atspi`, `ocr` and `image` would give these answers. */
async function ask(...kinds) {
  const asked = [];
  const locators = kinds.map((kind, i) => {
    const name = ['cdp', 'atspi', 'ocr', 'image'][i];
    return { name, readsStructure: i < 2, locate: async () => asked.push(name) && { kind, note: kind } };
  });
  const result = await locate(new Progress(1000), locators, {});
  return [result.locator ?? result.kind, asked.at(-1)];
}

test.each([
  [['found', 'found'], 'cdp', 'cdp'],
  [['blind', 'blind', 'blind', 'found'], 'image', 'image'],
  [['absent', 'found'], 'atspi', 'atspi'],
  [['blind', 'absent', 'found'], 'absent', 'atspi'],
  [['absent', 'blind', 'found'], 'absent', 'atspi'],
  [['blind', 'blind', 'absent', 'found'], 'absent', 'ocr'],
  [['ambiguous', 'found'], 'ambiguous', 'cdp'],
  [['unready', 'found'], 'unready', 'cdp'],
  [['blind', 'frozen', 'found'], 'frozen', 'atspi'],
  [['blind', 'blind'], 'blind', 'atspi'],
])('%j comes to %s, and %s is the last that is asked', async (kinds, result, last) => {
  expect(await ask(...kinds)).toEqual([result, last]);
});
