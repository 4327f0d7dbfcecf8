import { pointIn } from '../../geometry.ts';
import { tidy } from '../../text/compare.ts';
import type { Element } from '../ports/accessibility.ts';
import { optionOf } from './chosen.ts';
import { linesUnder } from './lines.ts';
import { FIELDS } from './roles.ts';

/** The value or text of an element. A password field has none. */
export async function shownValueOf(element: Element): Promise<string | undefined> {
  const role = await element.role();
  if (role === 'password text' || !(await element.state())) return undefined;
  if (role === 'combo box') {
    const chosen = await optionOf(element);
    if (chosen) return chosen.words();
  }
  const number = role === 'slider' ? await element.value() : undefined;
  // Browsers keep it in single precision, which turns 0.3 into 0.30000001.
  if (number !== undefined) return String(Number(number.toPrecision(7)));
  const text = await element.text();
  if (role === 'combo box' && !tidy(text ?? '')) return (await wordsOver(element)) ?? text ?? element.words();
  if (text !== undefined && !text.includes('\ufffc') && (text || FIELDS.has(role) || role === 'table cell'))
    return text;
  const value = await element.value();
  if (value !== undefined && text === undefined) return String(value);
  if (!text) return element.words();
  // Each of these marks stands for a child.
  const children = await element.children();
  const kinds = await Promise.all(children.map((child) => child.role()));
  const inner = await Promise.all(children.filter((_, i) => kinds[i] !== 'static').map(shownValueOf));
  return text.replace(/\ufffc/g, () => inner.shift() ?? '');
}

/** A page's own drop-down list often keeps an empty field for searching, and lays the chosen words over it. */
async function wordsOver(field: Element): Promise<string | undefined> {
  const [box, parent] = await Promise.all([field.box(), field.parent()]);
  if (!box || !parent || !field.quirks.showsWebPages) return undefined;
  const lines = await linesUnder((await parent.children()).length > 1 ? parent : ((await parent.parent()) ?? parent), {
    most: 20,
  });
  const boxes = await Promise.all(lines.map(({ element }) => element.box()));
  const over = lines.filter(
    (_, i) => boxes[i] && pointIn(boxes[i]).y > box.y && pointIn(boxes[i]).y < box.y + box.height,
  );
  return over.map(({ text }) => text).join(' ') || undefined;
}
