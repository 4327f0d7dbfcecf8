// The list of a web page's `<select>`. Once it scrolls, Chromium still reports its options where they first were.
import type { Box } from '@reprise/schema';
import { contains, pointIn } from '../../geometry.ts';
import type { Element } from '../ports/accessibility.ts';

export interface LongList {
  /** The element that knows which option is chosen. */
  list: Element;
  /** How many options that can be chosen come before this one. */
  ordinal: number;
}

/** The list that an option belongs to, if that is too long for its popup, so that no place in it can be trusted. */
export async function longListOf(option: Element, popup: Box): Promise<LongList | undefined> {
  if (!option.quirks.scrolledOptionsKeepTheirBoxes || (await option.role()) !== 'menu item') return undefined;
  const ancestors = await option.ancestors();
  const roles = await Promise.all(ancestors.map((it) => it.role()));
  const list = ancestors[roles.indexOf('combo box') - 1];
  if (!list || !roles.includes('document web')) return undefined;
  const options = (await list.search(['menu item'], 'enabled')) ?? [];
  const ends = await Promise.all([options[0]?.box(), options.at(-1)?.box()]);
  if (ends.every((box) => box && contains(popup, pointIn(box)))) return undefined;
  return { list, ordinal: options.indexOf(option) };
}
