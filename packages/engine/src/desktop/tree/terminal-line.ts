// Whether keys reach a terminal, and the line on which its caret stands.

import type { Answer } from '../../observation.ts';
import { observe, valueIfPresent, yesIf } from '../../observation.ts';
import { PHRASES } from '../../text/phrases.ts';
import { isTerminal } from '../apps/profiles.ts';
import type { Element } from '../ports/accessibility.ts';
import type { Apps, TerminalSession } from '../ports/apps.ts';
import type { WindowInfo } from '../ports/display.ts';
import { BUTTONS, FIELDS, ITEMS, TABLES } from './roles.ts';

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
export async function hidesInput(apps: Apps, session: TerminalSession, line?: CaretLine): Promise<Answer> {
  const mode = valueIfPresent(await observe(apps.terminalMode(session)));
  if (!mode) return 'unknown';
  if (mode.echoes) return 'no';
  // Through ssh, or sudo's own terminal, only the prompt's words tell.
  const asks = line !== undefined && PHRASES.asksForSecret.test(line.before) && !PROMPT_END.test(line.before);
  return yesIf(mode.readsLines || asks);
}

/**
 * Whether keys reach a terminal, given the role of what has the focus. It is `unknown` where the app runs a program on
 * a terminal of its own and does not tell which of its parts has the focus.
 */
export function keysReachTerminal(apps: Apps, window: WindowInfo, role: string | undefined): Answer {
  if (role === 'terminal' || (isTerminal(window) && window.kind === 'normal')) return 'yes';
  const isOtherControl = role !== undefined && [FIELDS, BUTTONS, ITEMS, TABLES].some((roles) => roles.has(role));
  return isOtherControl || !apps.terminalSessions(window).length ? 'no' : 'unknown';
}
