// What a dialog asks. Its buttons are called the same whatever the question is.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { linesUnder } from '../desktop/tree/lines.ts';
import { FIELDS, TABLES } from '../desktop/tree/roles.ts';
import { asTable } from '../desktop/tree/table.ts';
import { rolesAbove, walk } from '../desktop/tree/walk.ts';
import { isQuestion, sameQuestion } from '../text/questions.ts';

const DIALOGS = new Set(['alert', 'dialog']);
const FORM_PARTS = new Set([...FIELDS, ...TABLES, 'combo box', 'page tab list', 'document web']);
const MOST_LINES = 20;
const LONGEST = 500;

/** The first words of each row of the dialog's lists, which name what a question is about. */
async function listedIn(parts: Element[]): Promise<string[]> {
  const rows = await Promise.all(
    parts.map(async (part) => {
      const table = TABLES.has(await part.role()) ? await asTable(part) : undefined;
      const count = Math.min(MOST_LINES, (await table?.rowCount()) ?? 0);
      return Promise.all(Array.from({ length: count }, async (_, i) => (await table?.row(i))?.find(Boolean) ?? ''));
    }),
  );
  return rows.flat().filter(Boolean);
}

/**
 * The message of a control's dialog, which may be a window or a part of a page. Where there is also something to fill
 * in, hints come and go, so only its questions count, with what it lists.
 */
export async function questionOf(control: Element): Promise<string | undefined> {
  const [ancestors, roles] = await Promise.all([control.ancestors(), rolesAbove(control)]);
  const dialog = ancestors[roles.findIndex((role) => DIALOGS.has(role))];
  if (!dialog) return undefined;
  const [parts, all] = await Promise.all([
    walk([dialog], { roles: FORM_PARTS, grids: true }),
    linesUnder(dialog, { most: MOST_LINES }),
  ]);
  let lines = all.filter(({ element }) => element !== dialog || roles.includes('document web')).map(({ text }) => text);
  if (parts.length) {
    lines = lines.filter(isQuestion);
    if (lines.length) lines.push(...(await listedIn(parts)));
  }
  return [...new Set(lines)].join('\n').slice(0, LONGEST) || undefined;
}

/** Why the button must not be pressed, if its dialog asks something else than the target says. */
export async function questionFault(
  button: Element,
  { question }: Target,
  values: string[] = [],
): Promise<string | undefined> {
  if (!question) return undefined;
  const asked = await questionOf(button);
  if (asked && sameQuestion(question, asked, values)) return undefined;
  return `the dialog asks ${asked ? JSON.stringify(asked) : 'something else'}, not ${JSON.stringify(question)}`;
}
