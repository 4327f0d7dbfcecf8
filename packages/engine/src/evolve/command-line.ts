// Reads a command that was typed at a prompt, far enough to hand it to a script unchanged in meaning.

import { parseTemplate } from '@reprise/schema';
import { isWrapper } from '../desktop/apps/programs.ts';

/** Stands for a parameter while the line is read; no one can type it. */
const HOLE = '\0';
/** These mean the same in a script as at a prompt. */
const PLAIN_VARIABLE = /^\$(HOME|USER|PWD|\{(HOME|USER|PWD)\})(?!\w)/;

export interface CommandLine {
  /** With `"${N}"` in the place of each parameter. */
  source: string;
  /** The programs that it starts, each with the words that follow it. */
  commands: string[][];
}

/**
 * `params` gathers the parameters, in the order of their numbers. A line that needs the shell's history, jobs,
 * variables or further lines gives `undefined`, and so does one whose program is chosen by a parameter.
 */
export function readCommandLine(template: string, params: string[]): CommandLine | undefined {
  const parts = parseTemplate(template);
  const holes = parts.flatMap((part) => ('param' in part ? part.param : []));
  if (parts.some((part) => 'text' in part && /\p{Cc}/u.test(part.text))) return undefined;
  const line = parts.map((part) => ('param' in part ? HOLE : part.text)).join('');

  const commands: string[][] = [[]];
  let [source, quote, word] = ['', '', ''];
  const endWord = () => {
    if (word) commands.at(-1)?.push(word);
    word = '';
  };
  for (let i = 0; i < line.length; i++) {
    const char = line[i] as string;
    if (char === HOLE) {
      const name = holes.shift() as string;
      const argument = `\${${params.indexOf(name) + 1 || params.push(name)}}`;
      // At a prompt, a bare value that starts with ~/ means the home folder.
      if (!quote && !word) source += `"\${${params.indexOf(name) + 1}/#\\~\\//$HOME/}"`;
      else source += quote === '"' ? argument : `${quote}"${argument}"${quote}`;
      word += char;
      continue;
    }
    source += char;
    if (char === quote) quote = '';
    else if (quote === "'") word += char;
    else if (char === '\\') {
      if (++i === line.length || line[i] === HOLE) return undefined;
      [source, word] = [source + line[i], word + line[i]];
    } else if ('`!'.includes(char) || (char === '$' && !PLAIN_VARIABLE.test(line.slice(i)))) return undefined;
    else if (quote) word += char;
    else if (char === '"' || char === "'") quote = char;
    else if ('()#'.includes(char) || line.startsWith('<<', i)) return undefined;
    else if (char === '&' && (line[i - 1] === '>' || line[i + 1] === '>')) word += char;
    else if (char === '&' && line[i - 1] !== '&' && line[i + 1] !== '&') return undefined;
    else if (' |;&'.includes(char)) {
      endWord();
      if (char !== ' ') commands.push([]);
    } else word += char;
  }
  endWord();
  if (quote || /[|&]\s*$/.test(line)) return undefined;

  const started = commands.flatMap(function unwrap(words: string[]): string[][] {
    const command = words.slice(
      Math.max(
        0,
        words.findIndex((it) => !/^\w+=/.test(it)),
      ),
    );
    if (!isWrapper(command[0])) return command.length ? [command] : [];
    const inner = command.findIndex((it, at) => at > 0 && !/^(-|\d|\{\}$)/.test(it));
    return [command, ...(inner < 0 ? [] : unwrap(command.slice(inner)))];
  });
  const named = started.every(([program = '']) => /^[\w./+-]+$/.test(program));
  return started.length && named ? { source, commands: started } : undefined;
}
