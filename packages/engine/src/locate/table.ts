import type { LocatorName } from '@reprise/schema';
import type { Desktop } from '../desktop/ports/desktop.ts';
import { ocrLanguagesOf } from '../vision/languages.ts';
import type { Vision } from '../vision/vision.ts';
import { createVision } from '../vision/vision.ts';
import { atspiLocator } from './atspi/locator.ts';
import { cdpLocator } from './cdp/locator.ts';
import { coordinateLocator } from './coordinate/locator.ts';
import { imageLocator } from './image/locator.ts';
import type { Locator } from './locator.ts';
import { ocrLocator } from './ocr/locator.ts';

/** How each locator is made. The one that asks Claude costs money, so each run brings its own. */
const LOCATORS: Record<Exclude<LocatorName, 'claude'>, (vision: Vision) => Locator> = {
  cdp: cdpLocator,
  atspi: atspiLocator,
  ocr: ocrLocator,
  image: imageLocator,
  coordinate: coordinateLocator,
};

/** What a run finds and reads things with. */
export interface LocatorSet {
  locators: Locator[];
  vision: Vision;
}

/** Worker threads are slow to start, so they are kept from run to run for as long as their desktop lasts. */
const sets = new WeakMap<Desktop, LocatorSet>();

export function locatorsFor(desktop: Desktop): LocatorSet {
  const known = sets.get(desktop);
  if (known) return known;
  const vision = createVision(ocrLanguagesOf({ ...desktop.env, ...desktop.settings }));
  const set = { vision, locators: Object.values(LOCATORS).map((create) => create(vision)) };
  void desktop.lost.then(() => Promise.allSettled([vision.close()]));
  sets.set(desktop, set);
  return set;
}
