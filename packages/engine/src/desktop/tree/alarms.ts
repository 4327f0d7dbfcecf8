// The signs inside a window that its app has refused something. They go by role and state, so they work in any language.

import type { Alarm } from '@reprise/schema';
import type { Element, Tree } from '../ports/accessibility.ts';
import { linesUnder } from './lines.ts';
import { FIELDS } from './roles.ts';
import { rolesAbove, walk } from './walk.ts';

export interface RaisedAlarm {
  kind: Exclude<Alarm, 'exit'>;
  /** What it says, or the name of the field. */
  words: string;
  /** It is one of the browser's own dialogs, such as a script's `alert()`. */
  blocksPage?: boolean;
}

const MESSAGES = new Set(['alert', 'notification', 'info bar', 'dialog']);
const INPUTS = new Set([...FIELDS, 'combo box', 'check box', 'radio button']);

export const alarmKey = ({ kind, words }: RaisedAlarm): string => `${kind} ${words}`;

async function messageAlarm(element: Element): Promise<RaisedAlarm[]> {
  const ofBrowser = element.quirks.showsWebPages && !(await rolesAbove(element)).includes('document web');
  // A browser's offers, such as to save a password, leave the keys with the page. A dialog that blocks it takes them.
  if (ofBrowser && !(await element.search([], 'focused'))?.length) return [];
  const lines = (await linesUnder(element, { most: 20 })).map(({ text }) => text);
  const words = [...new Set(lines)].join(' ') || (await element.name());
  if (ofBrowser) return [{ kind: 'dialog', words, blocksPage: true }];
  const isDialog = (await element.role()) === 'dialog' || (await element.states()).modal;
  return words ? [{ kind: isDialog ? 'dialog' : 'alert', words }] : [];
}

/** A browser calls a required field invalid from the start. Once it refuses a form for that, it gives the field the focus. */
async function invalidAlarm(element: Element): Promise<RaisedAlarm[]> {
  const { required, focused } = await element.states();
  const isUntouched = required && !focused && !(FIELDS.has(await element.role()) && (await element.textLength()));
  return isUntouched ? [] : [{ kind: 'invalid', words: await element.name() }];
}

export async function alarmsIn({ frame, quirks }: Tree): Promise<RaisedAlarm[]> {
  const [messages = [], inputs = []] = quirks.showsWebPages
    ? await Promise.all([frame.search(MESSAGES, 'showing'), frame.search(INPUTS, 'invalid')])
    : await Promise.all([
        walk([frame], { roles: MESSAGES, state: 'showing' }),
        walk([frame], { roles: INPUTS, state: 'invalid' }),
      ]);
  const raised = await Promise.all(messages.filter((it) => it !== frame).map(messageAlarm));
  return [...raised, ...(await Promise.all(inputs.map(invalidAlarm)))].flat();
}
