// A place in a text is known by the words around it, because lines move when a document or a font changes.
import type { Caret, Point } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { pointIn } from '../geometry.ts';
import { tidy } from '../text/compare.ts';
import { escapeRegExp } from '../text/patterns.ts';

const BLOCKS = new Set(['paragraph', 'heading', 'section', 'list', 'list item']);
const MOST_BLOCKS = 500;
const LONGEST_SIDE = 300;
const MOST_LINES_ABOVE = 3;

interface Block {
  element: Element;
  /** By whole characters, as offsets count them. */
  characters: string[];
}

export interface TextPosition {
  element: Element;
  offset: number;
}

/** The document or field that an editable paragraph belongs to. Any other element stands for itself. */
export async function textHolderOf(element: Element): Promise<Element> {
  let holder = element;
  for (const above of await element.ancestors()) {
    const [role, states] = await Promise.all([holder.role(), holder.states()]);
    if (!(BLOCKS.has(role) || role === 'static') || !states.editable || !(await above.states()).editable) break;
    if ((await above.role()) === 'document web') break;
    holder = above;
  }
  return holder;
}

async function blocksOf(holder: Element): Promise<Block[]> {
  const children = (await holder.children()).slice(0, MOST_BLOCKS);
  const roles = await Promise.all(children.map((it) => it.role()));
  const [inner, text] = [children.filter((_, i) => BLOCKS.has(roles[i] ?? '')), await holder.text()];
  // A browser's text area has all its text itself, and once more in a child.
  if (inner.length && !tidy(text ?? '')) return (await Promise.all(inner.map(blocksOf))).flat();
  // A page keeps an empty paragraph open with a line break, which the caret cannot pass.
  const isEmptyParagraph = text === '\n' && holder.quirks.showsWebPages && BLOCKS.has(await holder.role());
  return text === undefined ? [] : [{ element: holder, characters: isEmptyParagraph ? [] : [...text] }];
}

const wholeText = (blocks: Block[]): string => `\n${blocks.map((it) => it.characters.join('')).join('\n')}\n`;

/** Whether there is only one place for a caret. */
export const isEmptyText = async (holder: Element): Promise<boolean> =>
  (await blocksOf(holder)).every(({ characters }, i) => i === 0 && !characters.length);

/** The caret of a document or field, or the middle of what is selected there. */
async function caretIn(blocks: Block[]): Promise<(TextPosition & { selects: boolean }) | undefined> {
  const read = await Promise.all(
    blocks.map(async ({ element }) => ({ element, range: await element.selection(), states: await element.states() })),
  );
  const { element, range } = read.find((it) => it.range && it.states.focused) ?? read.find((it) => it.range) ?? {};
  return (
    element && range && { element, offset: Math.floor((range.from + range.to) / 2), selects: range.from < range.to }
  );
}

/** Where the caret stands, in words. With `inSelection`, a selection counts as its middle. */
export async function describeCaret(holder: Element, inSelection: boolean): Promise<Caret | undefined> {
  const blocks = await blocksOf(holder);
  const caret = await caretIn(blocks);
  if (!caret || caret.selects !== inSelection) return undefined;
  const index = blocks.findIndex((it) => it.element === caret.element);
  const head = blocks
    .slice(0, index + 1)
    .with(index, { element: caret.element, characters: blocks[index]?.characters.slice(0, caret.offset) ?? [] });
  const [all, at] = [wholeText(blocks), wholeText(head).length - 1];
  if (at === all.length - 1 && (caret.element === holder || !tidy(all))) return { atEnd: true };
  const after = all.slice(at, all.indexOf('\n', at) + 1).slice(0, LONGEST_SIDE);
  let start = all.lastIndexOf('\n', at - 1);
  const isEnough = () => tidy(all.slice(start, at) + after) && all.split(all.slice(start, at) + after).length === 2;
  for (let lines = 0; start > 0 && lines < MOST_LINES_ABOVE && !isEnough(); lines++)
    start = all.lastIndexOf('\n', start - 1);
  return { before: all.slice(Math.max(start, at - LONGEST_SIDE), at), after };
}

/** Every place in a document or field that fits the description. */
export async function findCaret(holder: Element, { before = '', after = '', atEnd }: Caret): Promise<TextPosition[]> {
  const blocks = await blocksOf(holder);
  const last = blocks.at(-1);
  if (atEnd && !last) return [];
  if (atEnd && last)
    return [{ element: last.element, offset: last.characters.length && ((await last.element.textLength()) ?? 0) }];
  const all = wholeText(blocks);
  return [...all.matchAll(new RegExp(`(?=${escapeRegExp(before + after)})`, 'gu'))].flatMap(({ index }) => {
    let offset = [...all.slice(1, index + before.length)].length;
    for (const { element, characters } of blocks) {
      if (offset <= characters.length) return [{ element, offset }];
      offset -= characters.length + 1;
    }
    return [];
  });
}

export async function isCaretAt(holder: Element, { element, offset }: TextPosition): Promise<boolean> {
  const caret = await caretIn(await blocksOf(holder));
  return caret?.element.id === element.id && caret.offset === offset && !caret.selects;
}

/** The point at which a click puts the caret there. */
export async function pointOfCaret({ element, offset }: TextPosition): Promise<Point | undefined> {
  const length = (await element.textLength()) ?? 0;
  const box = length ? await element.characterBox(Math.min(offset, length - 1)) : await element.box();
  return box && { x: offset < length || !length ? box.x + 1 : box.x + box.width, y: pointIn(box).y };
}
