// The line of a terminal on which the caret stands.

import { PHRASES } from '../../text/phrases.ts';
import type { Element } from '../ports/accessibility.ts';
import type { Apps, TerminalSession } from '../ports/apps.ts';

const LINE_REACH = 2000;

const PROMPT_END = /[$#%>❯»λ](?: |$)/u;

export interface CaretLine {
  before: string;
  after: string;
}

export async function caretLine(terminal: Element | undefined): Promise<CaretLine | undefined> {
  const text = (await terminal?.role()) === 'terminal' ? await terminal?.aroundCaret(LINE_REACH) : undefined;
  return text && { before: text.before.split('\n').at(-1) ?? '', after: text.after.split('\n')[0] ?? '' };
}

/** Whether the line is a prompt with nothing typed at it. A prompt of an unknown shape is not trusted. */
export function isBarePrompt({ before, after }: CaretLine): boolean {
  const end = PROMPT_END.exec(before);
  // Far to the right there may be a second prompt.
  return end !== null && before.slice(end.index + 1).trim() === '' && /^\s*$|^\s{8}/.test(after);
}

/** Whether a password is being asked for. */
export async function hidesInput(apps: Apps, session: TerminalSession, line?: CaretLine): Promise<boolean> {
  const { echoes, readsLines } = await apps.terminalMode(session);
  if (echoes) return false;
  // Through ssh, or sudo's own terminal, only the prompt's words tell.
  return readsLines || (line !== undefined && PHRASES.asksForSecret.test(line.before) && !PROMPT_END.test(line.before));
}
