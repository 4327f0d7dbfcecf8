// A few controls of the galleries that the other tests need anyway. `npm run sweep` tries them all.
import { expect, onTestFinished, test } from 'vitest';
import { NATIVE_GALLERIES } from './galleries/native.ts';
import { startSweep } from './trial.ts';

// The galleries also hold buttons that do nothing and controls with identical twins, at which a run may rightly stop.
test.each([
  ['GTK 3', 'widget factory, Page 1', /column header/, 'restyled'],
  ['LibreOffice', 'Format Cells, Font Effects', /check box|spin button/, 'scaled'],
])('%s: a seeded sample of its controls is found again', async (toolkit, name, only, drift) => {
  const { sweep, stop } = await startSweep({ seed: 1, most: 3, only, drifts: [drift] });
  onTestFinished(stop);
  const results = await sweep(NATIVE_GALLERIES.find((it) => it.toolkit === toolkit && it.name === name));
  expect(results.map(({ verdict, misses }) => misses.join() || verdict)).toEqual(Array(3).fill('found'));
});
