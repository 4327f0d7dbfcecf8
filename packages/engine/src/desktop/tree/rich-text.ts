// In the text of a page's element, each paragraph, link or bold run inside it is only a mark.

import type { Element } from '../ports/accessibility.ts';

const MARK = '\uFFFC';

async function withParts(element: Element): Promise<string> {
  const text = (await element.text()) ?? '';
  if (!text.includes(MARK)) return text;
  // All are read, since the caret may be in any of them.
  const children = await element.children();
  // A plain run of words is a child too, but stands in the text itself.
  const isPlain = async (it: Element) => (await it.role()) === 'static' && text.includes((await it.text()) ?? '');
  const parts = (await Promise.all(children.map(async (it) => ((await isPlain(it)) ? [] : withParts(it))))).flat();
  const pieces = text.split(MARK);
  const offset = parts.length - (pieces.length - 1);
  return pieces.map((piece, i) => piece + (parts[i + offset] ?? '')).join('');
}

/** The text in which typing shows. A rich-text area has its caret in one of its parts, so it is read whole. */
export async function textAroundCaret(
  element: Element,
  reach: number,
): Promise<{ before: string; after: string } | undefined> {
  const isRich =
    element.quirks.showsWebPages && (await element.states()).editable && (await element.text())?.includes(MARK);
  return isRich ? { before: await withParts(element), after: '' } : element.aroundCaret(reach);
}
