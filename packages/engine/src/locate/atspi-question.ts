// What a message box asks. Its buttons are called the same whatever the question is.
import type { Element } from '../desktop/atspi/element.ts';
import { BUTTONS, FIELDS, TABLES } from '../desktop/atspi/roles.ts';
import { walk } from '../desktop/atspi/walk.ts';

const MESSAGES = new Set(['label', 'static', 'heading']);
const FORM_PARTS = new Set([...FIELDS, ...TABLES, 'combo box', 'page tab list', 'document web']);
const TELLING = new Set([...MESSAGES, ...FORM_PARTS]);
const LONGEST = 500;
/** A quotation, which stays; or else a word with digits, an address, or a name within a sentence. */
const PARTICULARS = /(["“„«][^"“”»]*["”“»])|\S*(?:\d|\/|\w\.\w)\S*|(?<=[\p{L}\d,] )\p{Lu}\S*/gu;

/** The message over a button, in a dialog that holds nothing to fill in. */
export async function questionOf(button: Element): Promise<string | undefined> {
  const ancestors = await button.ancestors();
  const roles = await Promise.all(ancestors.map((it) => it.role()));
  const dialog = ancestors[roles.findIndex((role) => role === 'alert' || role === 'dialog')];
  if (!dialog || roles.includes('document web')) return undefined;
  const parts = await Promise.all(
    (await walk([dialog], { roles: TELLING })).map(async (it) => {
      const [role, above] = await Promise.all([it.role(), (await it.parent())?.role()]);
      return { role, words: MESSAGES.has(role) && !BUTTONS.has(above ?? '') ? await it.words() : '' };
    }),
  );
  if (parts.some(({ role }) => FORM_PARTS.has(role))) return undefined;
  const lines = new Set(parts.map(({ words }) => words).filter(Boolean));
  return [...lines].join('\n').slice(0, LONGEST) || undefined;
}

/** The same question about the same quoted thing, whichever person or number it names. */
export function sameQuestion(recorded: string, asked: string): boolean {
  const kind = (text: string) =>
    text
      .replace(PARTICULARS, ' $1 ')
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.map((word) => word.replace(/s$/, ''))
      .join(' ');
  return kind(recorded) === kind(asked);
}
