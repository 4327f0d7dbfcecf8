// What a message box asks. Its buttons are called the same whatever the question is.
import type { Element } from '../desktop/ports/accessibility.ts';
import { BUTTONS, FIELDS, TABLES } from '../desktop/tree/roles.ts';
import { walk } from '../desktop/tree/walk.ts';

const MESSAGES = new Set(['label', 'static', 'heading']);
const FORM_PARTS = new Set([...FIELDS, ...TABLES, 'combo box', 'page tab list', 'document web']);
const TELLING = new Set([...MESSAGES, ...FORM_PARTS]);
const LONGEST = 500;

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
