// A few controls of the galleries that the other tests need anyway. `npm run sweep` tries them all.
import { expect, onTestFinished, test } from 'vitest';
import { NATIVE_GALLERIES } from './galleries/native.ts';
import { startSweep } from './trial.ts';

test.each([
  ['GTK 3', 'widget factory, Page 3', /column header|page tab|push button/, 'restyled'],
  ['LibreOffice', 'Format Cells, Alignment', /check box|combo box|spin button/, 'scaled'],
])('%s: a seeded sample of its controls is found again', async (toolkit, name, only, drift) => {
  const { sweep, stop } = await startSweep({ seed: 1, most: 4, only, drifts: [drift] });
  onTestFinished(stop);
  const results = await sweep(NATIVE_GALLERIES.find((it) => it.toolkit === toolkit && it.name === name));
  expect(results.map(({ verdict, misses }) => misses.join() || verdict)).toEqual(Array(4).fill('found'));
});
