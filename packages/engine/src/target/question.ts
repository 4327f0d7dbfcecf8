// What a message box asks. Its buttons are called the same whatever the question is.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { linesUnder } from '../desktop/tree/lines.ts';
import { FIELDS, TABLES } from '../desktop/tree/roles.ts';
import { rolesAbove, walk } from '../desktop/tree/walk.ts';
import { sameQuestion } from '../text/questions.ts';

const DIALOGS = new Set(['alert', 'dialog']);
const FORM_PARTS = new Set([...FIELDS, ...TABLES, 'combo box', 'page tab list', 'document web']);
const LONGEST = 500;

/** The message over a button, in a dialog that holds nothing to fill in. The dialog may be a window or a part of a page. */
export async function questionOf(button: Element): Promise<string | undefined> {
  const [ancestors, roles] = await Promise.all([button.ancestors(), rolesAbove(button)]);
  const dialog = ancestors[roles.findIndex((role) => DIALOGS.has(role))];
  if (!dialog || (await walk([dialog], { roles: FORM_PARTS })).length) return undefined;
  const lines = (await linesUnder(dialog, 20)).filter(
    ({ element }) => element !== dialog || roles.includes('document web'),
  );
  return [...new Set(lines.map(({ text }) => text))].join('\n').slice(0, LONGEST) || undefined;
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
