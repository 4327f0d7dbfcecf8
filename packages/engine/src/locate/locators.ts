import type { LocatorName } from '@reprise/schema';
import type { Desktop } from '../desktop/desktop.ts';
import { createVision, type Vision } from '../vision/vision.ts';
import { atspiLocator } from './atspi.ts';
import { cdpLocator } from './cdp.ts';
import { coordinateLocator } from './coordinate.ts';
import { imageLocator } from './image.ts';
import type { Locator } from './locator.ts';
import { ocrLocator } from './ocr.ts';

interface Kit {
  locators: Locator[];
  vision: Vision;
}

/** Worker threads and browser connections are kept from run to run, for as long as their desktop lasts. */
const kits = new WeakMap<Desktop, Kit>();

function kitFor(desktop: Desktop): Kit {
  const known = kits.get(desktop);
  if (known) return known;
  const [vision, cdp] = [createVision(), cdpLocator()];
  const kit = {
    vision,
    locators: [cdp, atspiLocator(), ocrLocator(vision), imageLocator(vision), coordinateLocator(vision)],
  };
  void desktop.lost.then(() => Promise.allSettled([vision.close(), cdp.close()]));
  kits.set(desktop, kit);
  return kit;
}

/** The named locators, in that order. `claude` is among them only if it is given. */
export function locatorsFor(desktop: Desktop, names: LocatorName[], claude?: Locator): Kit {
  const { locators, vision } = kitFor(desktop);
  return { vision, locators: names.flatMap((name) => [...locators, claude].find((it) => it?.name === name) ?? []) };
}
