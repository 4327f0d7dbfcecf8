// The words around an element: the label beside it, and the row or group that it belongs to.

import type { Box } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { trackOf } from '../desktop/tree/drawn-adjustable.ts';
import { isDrawnField } from '../desktop/tree/drawn-field.ts';
import { cellOf, rowWords } from '../desktop/tree/grid.ts';
import { BUTTONS, CONTAINERS, FIELDS, ROWS, TOPS } from '../desktop/tree/roles.ts';
import { isProse, tidy } from '../text/compare.ts';

interface Phrase {
  words: string;
  role: string;
  box?: Box;
  isSubheading?: boolean;
}

const MOST_CHILDREN = 1000;
const DEEPEST = 6;
const LEVELS = 5;
const LONGEST_LABEL = 80;

/** The words shown under `root`, in reading order, leaving out `self` and what is typed in fields. */
async function phrasesIn(root: Element, self: Element, depth = 0): Promise<Phrase[]> {
  if (root === self) return [];
  const [role, states] = await Promise.all([root.role(), root.states()]);
  if (FIELDS.has(role) || ['combo box', 'slider', 'menu'].includes(role) || !(states.showing || states.visible))
    return [];
  const children =
    depth < DEEPEST && !BUTTONS.has(role) && role !== 'heading' ? (await root.children()).slice(0, MOST_CHILDREN) : [];
  const inner = (await Promise.all(children.map((child) => phrasesIn(child, self, depth + 1)))).flat();
  if (inner.length || (await self.ancestors()).includes(root)) {
    // Firefox keeps a container's text in the container, beside the controls that it holds.
    const own = !inner.length && children.includes(self) && !(await root.name()) && (await root.words());
    return own ? [{ words: own, role }] : inner;
  }
  const words = await root.words();
  const isSubheading = role === 'heading' && Number((await root.attributes()).level) > 1;
  return words ? [{ words, role, box: await root.box(), isSubheading }] : [];
}

const onOneLine = (a: Box, b: Box): boolean =>
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > Math.min(a.height, b.height) / 2;

/** The words at the top of a container, such as the title of a board's column. */
async function headingOf(container: Element, depth = 0): Promise<string | undefined> {
  const [first, ...rest] = await container.children();
  const role = await first?.role();
  if (!first || (!depth && !rest.length && role !== 'heading')) return undefined;
  if (role === 'heading' || role === 'caption' || (role === 'label' && !first.quirks.showsWebPages))
    return (await first.words()) || undefined;
  return depth < 2 && CONTAINERS.has(role ?? '') ? headingOf(first, depth + 1) : undefined;
}

async function holdsOnly(group: Element, element: Element): Promise<boolean> {
  const isSpacer = async (it: Element) => (await it.role()) === 'filler' && !(await it.children()).length;
  return (await Promise.all((await group.children()).map((it) => it === element || isSpacer(it)))).every(Boolean);
}

/** An editor that lies over a file's caption is a label that can be edited, and is named after what it holds. */
const isNamedByText = async (field: Element, name: string): Promise<boolean> =>
  (await field.states()).editable &&
  name === tidy((await field.text(name.length + 1)) ?? '') &&
  !(await field.labelledBy()).length;

/** The element's words, unless they only repeat its value or the title of a group that it shares with others. */
export async function ownWordsOf(element: Element): Promise<string> {
  const [role, words] = await Promise.all([element.role(), element.words()]);
  if (!words || element.quirks.showsWebPages || !(FIELDS.has(role) || role === 'slider')) return words;
  const isValue = role === 'slider' ? !(await element.name()) && /\d/.test(words) : await isNamedByText(element, words);
  const group = await element.parent();
  if (isValue || !group || words !== (await group.name())) return isValue ? '' : words;
  return (await holdsOnly(group, element)) ? words : '';
}

/** The hint that a field shows while it is empty. GTK 3 does not make that the field's name, as browsers do. */
export const placeholderOf = async (element: Element): Promise<string | undefined> =>
  (await element.attributes())['placeholder-text']?.trim().slice(0, LONGEST_LABEL) || undefined;

/** The label that the app ties to the element, or else the nearest words to its left or just above it. */
export async function labelOf(element: Element): Promise<string | undefined> {
  const [labels, parent] = await Promise.all([element.labelledBy(), element.parent()]);
  const tied = labels.find((it) => it !== parent);
  const words = await tied?.words();
  if (words) return words;
  const [role, ownWords] = await Promise.all([element.role(), element.words()]);
  // What stands left of the input in a list with several choices is the last of those choices.
  for (const above of FIELDS.has(role) && element.quirks.showsWebPages ? (await element.ancestors()).slice(0, 3) : [])
    if ((await above.role()) === 'combo box') return labelOf(above);
  if (CONTAINERS.has(role) && !ownWords) {
    const heading = await headingOf(element);
    if (heading || !(await isDrawnField(element))) return heading;
  }
  const box = await ((role === 'slider' && (await trackOf(element))) || element).box();
  if (!box) return undefined;
  let above: string | undefined;
  for (const ancestor of (await element.ancestors()).slice(0, LEVELS)) {
    const phrases = (await phrasesIn(ancestor, element)).flatMap(({ box: at, words, role }) =>
      at && words.length <= LONGEST_LABEL && !isProse(words) && !BUTTONS.has(role) ? [{ at, words }] : [],
    );
    const [left] = phrases
      .filter(({ at }) => onOneLine(at, box) && at.x + at.width <= box.x + 4)
      .sort((a, b) => b.at.x - a.at.x);
    if (left) return left.words;
    const gap = (at: Box) => box.y - at.y - at.height;
    above ??= phrases.findLast(({ at }) => Math.abs(at.x - box.x) < 24 && gap(at) >= -2 && gap(at) < at.height)?.words;
    const role = await ancestor.role();
    if (phrases.length || ROWS.has(role) || TOPS.has(role)) break;
  }
  return above;
}

const wordsOf = (phrases: Phrase[]): string[] =>
  phrases.filter(({ role }) => role === 'link' || !BUTTONS.has(role)).map((it) => it.words);

/** A row that is pressed beside its words is known by them. */
export async function wordsInNamelessRow(element: Element): Promise<string[]> {
  if (!ROWS.has(await element.role()) || (await element.words())) return [];
  return wordsOf((await Promise.all((await element.children()).map((child) => phrasesIn(child, element)))).flat());
}

export interface ElementGroup {
  words: string[];
  /** It is a row of a table or list, which may be alone today and one of many tomorrow. */
  isRow: boolean;
  /** Of those words, the heading that it stands under, unless that is the whole page's. */
  heading?: string;
}

/**
 * The words of the element's own row, card or group. It never reaches into a neighbouring row, even one that
 * has lost its twin: that would lend the recorded customer's name to somebody else's button.
 */
export async function groupOf(element: Element, twins: Element[]): Promise<ElementGroup> {
  const around = await groupAround(element, twins);
  const [own, list] = await Promise.all([wordsInNamelessRow(element), element.parent()]);
  if (!own.length || !list) return around;
  const ofOtherRows = wordsOf(await phrasesIn(list, element));
  return { words: [...own, ...around.words.filter((it) => !ofOtherRows.includes(it))], isRow: true };
}

async function groupAround(element: Element, twins: Element[]): Promise<ElementGroup> {
  const cell = await cellOf(element);
  if (cell) return { words: await rowWords(cell), isRow: true };

  const ancestors = await element.ancestors();
  const shared = new Set((await Promise.all(twins.filter((it) => it !== element).map((it) => it.ancestors()))).flat());
  const roles = await Promise.all(ancestors.map((it) => it.role()));
  const top = ancestors.findIndex((it, i) => shared.has(it) || TOPS.has(roles[i] ?? ''));
  const own = top < 0 ? ancestors : ancestors.slice(0, top);
  const row = own.slice(0, DEEPEST).find((_, i) => ROWS.has(roles[i] ?? ''));
  if (row) return { words: wordsOf(await phrasesIn(row, element)), isRow: true };

  const titles = (await Promise.all(own.map((it) => it.name()))).filter(Boolean);
  const box = await element.box();
  for (const group of ancestors.slice(0, Math.min(own.length + 1, LEVELS))) {
    const phrases = (await phrasesIn(group, element)).filter(({ role }) => role === 'link' || !BUTTONS.has(role));
    if (!phrases.length) continue;
    const beside = phrases.filter((it) => !it.box || (box && onOneLine(it.box, box)));
    if (own.includes(group) && (shared.size || (await hasLikeSibling(group)))) {
      const whole = shared.size ? (own.at(-1) ?? group) : group;
      const all = await phrasesIn(whole, element);
      return { words: [...wordsOf(all), ...titles], isRow: false, heading: all.find((it) => it.isSubheading)?.words };
    }
    // Browsers leave plain containers out of the tree, so a card may be no more than what follows a heading.
    const above = phrases.filter((it) => box && it.box && it.box.y + it.box.height <= box.y + 2);
    const heading = above.filter((it) => it.role === 'heading').slice(-1);
    return {
      words: [...wordsOf([...beside, ...heading, ...(beside.length ? [] : above.slice(-1))]), ...titles],
      isRow: false,
      heading: heading.find((it) => it.isSubheading)?.words,
    };
  }
  return { words: titles, isRow: false };
}

/** Whether it is one of a run of cards: a sibling has its role and its width or height. */
async function hasLikeSibling(group: Element): Promise<boolean> {
  const [role, box, parent] = await Promise.all([group.role(), group.box(), group.parent()]);
  const siblings = ((await parent?.children()) ?? []).filter((it) => it !== group).slice(0, 8);
  const alike = await Promise.all(
    siblings.map(async (it) => {
      const other = (await it.role()) === role && (await it.box());
      return box && other && other.width === box.width && Math.abs(other.height - box.height) < box.height / 4;
    }),
  );
  return alike.some(Boolean);
}
