// What a shell printed in answer to a command.

import { PHRASES } from './phrases.ts';

/** How many characters before a terminal's caret are read. */
export const OUTPUT_REACH = 4000;

/** In every language, a shell begins its own messages with its name. */
const BEGINS_WITH_SHELL = /^-?(?:\/\S+\/)?(?:ba|z|da|k|a|fi|t?c|mk)?sh: (?!.*\bwarning: )\S/;

/** The line in which the shell says that it could not run a command. */
export const shellComplaint = (lines: string[]): string | undefined =>
  lines.map((line) => line.trim()).find((line) => BEGINS_WITH_SHELL.test(line) || PHRASES.commandNotFound.test(line));

/** The lines between the command line that was entered and the new prompt; `undefined` until that prompt is there. */
export function outputAfter(entered: string, text: string): string[] | undefined {
  const at = entered.trim() ? text.lastIndexOf(entered.trimEnd()) : -1;
  // The command line has left the screen if there was much output, or if the screen was cleared.
  const lines = at < 0 ? text.split('\n') : text.slice(at).split('\n').slice(1);
  return lines.at(-1)?.trim() ? lines.slice(0, -1) : undefined;
}

/** The lines between the last prompt and the one before it, which is known by beginning in the same way. */
export function lastOutput(text: string): string[] {
  const lines = text.trimEnd().split('\n');
  const [start = ''] = /^\S*?[^\s:]+/.exec(lines.pop() ?? '') ?? [];
  return lines.slice(lines.findLastIndex((line) => line.startsWith(start)) + 1);
}
