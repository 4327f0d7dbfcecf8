// What the locators that work on pixels share.

import type { Box, Candidate, Target } from '@reprise/schema';
import { shift } from '../geometry.ts';
import { nearOf } from '../target/target.ts';
import { likeness } from '../text/compare.ts';
import { minBy, sameRow } from '../vision/boxes.ts';
import type { Spot } from '../vision/find.ts';
import { keepNear } from '../vision/find.ts';
import type { ScreenText } from '../vision/screen-text.ts';
import { OutOfTime } from '../vision/screen-text.ts';
import type { Locator, Miss, Search } from './locator.ts';
import { noneNear } from './notes.ts';

/** Where a target may lie, on the screen. One written by hand may be in an open menu without saying so. */
export function areasOf({ target, window, popups }: Search): Box[] {
  const open = popups.map(({ box }) => box);
  if (target.popup) return open;
  return target.box ? [window.box] : [...open, window.box];
}

export const recordedBox = ({ target, window }: Search): Box | undefined => target.box && shift(target.box, window.box);

/** A locator that works on pixels. Running out of time in the middle of a look tells nothing of the target. */
export function pixelLocator(name: Locator['name'], locate: Locator['locate']): Locator {
  return {
    name,
    locate: (progress, search) =>
      locate(progress, search).catch((error) => {
        if (error instanceof OutOfTime) return { kind: 'unready', note: error.message };
        throw error;
      }),
  };
}

/** Applies `near`, and says why if that leaves no place or several. */
export async function onlyOne<T extends Spot>(
  locator: Locator['name'],
  screenText: ScreenText,
  places: T[],
  { name, near }: { name?: string; near: Target['near'] },
): Promise<T | Miss> {
  const texts = nearOf({ near });
  const unreadable = texts.find((text) => !screenText.canRead(text));
  if (unreadable) return { kind: 'ambiguous', note: `"${unreadable}", which sets it apart, cannot be read` };
  const kept = await keepNear(screenText, places, texts);
  if (kept.length === 1) return kept[0] as T;
  const candidates = (kept.length ? kept : places).slice(0, 10).map(({ box }): Candidate => {
    const row = screenText.seen().filter((line) => sameRow(line.box, box) && line.text !== name);
    return { locator, name, box, near: minBy(row, (line) => -likeness(line.text, texts[0] ?? ''))?.text };
  });
  if (kept.length) return { kind: 'ambiguous', note: `${kept.length} places look the same`, candidates };
  return { kind: 'absent', note: noneNear({ near }, places.length), candidates };
}
