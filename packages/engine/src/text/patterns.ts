// Lines that may differ from run to run. In a pattern, `#` stands for a number or a time, `#=` for that again, and `*` for any words.

import { unescape as decodePercents } from 'node:querystring';
import { parseTemplate } from '@reprise/schema';
import { tidy } from './compare.ts';
import { PHRASES } from './phrases.ts';

const DATE_LOCALES = ['en', 'de', 'fr', 'es', undefined];
let calendarWords: Set<string> | undefined;

/** The names of months and weekdays, long and short, and the halves of the day. */
function isCalendarWord(word: string): boolean {
  calendarWords ??= new Set(
    DATE_LOCALES.flatMap((locale) =>
      (['long', 'short'] as const).flatMap((length) => {
        const format = new Intl.DateTimeFormat(locale, {
          month: length,
          weekday: length,
          hour: 'numeric',
          hour12: true,
        });
        const dates = Array.from({ length: 84 }, (_, i) => new Date(2001, i % 12, 1 + (i % 7), i % 24));
        return dates
          .flatMap((date) => format.formatToParts(date))
          .filter(({ type }) => type !== 'literal' && type !== 'hour');
      }),
    ).map(({ value }) => value.toLowerCase().replace(/[.\s]/g, '')),
  );
  return calendarWords.has(word.toLowerCase().replace(/[.,]/g, ''));
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Where a value stands in a text as a word of its own. */
export const asWord = (value: string): string => `(?<![\\p{L}\\p{N}])${escapeRegExp(value)}(?![\\p{L}\\p{N}])`;

/** A word that holds a digit, with the marks inside it: `1,250.00`, `12:03`, `SO-4471`, `#7`. */
const NUMBER = /#?(?:[\p{L}\p{N}]+[-.,:_])*[\p{L}]*\p{N}[\p{L}\p{N}]*(?:[-.,:_][\p{L}]*\p{N}[\p{L}\p{N}]*)*/gu;

/** The text with `#` for each number, date and time. A lone 0 stays, because "0 errors" must not become "3 errors". */
export function blankNumbers(text: string): string {
  const words = text.replace(NUMBER, (number) => (number === '0' ? number : '#')).split(' ');
  const adjoinsBlank = (i: number) => /#[.,]*$/.test(words[i - 1] ?? '') || words[i + 1]?.startsWith('#');
  // Twice, because a weekday may stand beside a month that stands beside the number.
  for (const i of [...words.keys(), ...[...words.keys()].reverse()]) {
    if (adjoinsBlank(i) && isCalendarWord(words[i] ?? '')) words[i] = (words[i] ?? '').replace(/[^,]+/, '#');
  }
  return words.join(' ').replace(/#(?:[ ,/.]+#)+/g, '#');
}

const ALL_OF = /(?<![\p{L}\p{N}.,:])([1-9]\d*)( \p{L}+(?: \p{L}+)? )\1(?![\p{L}\p{N}]|[.,:]\d)/u;

/** Like `blankNumbers`, but "3 of 3" must not become "1 of 3". */
export function patternOfNumbers(text: string): string {
  const match = ALL_OF.exec(text);
  if (!match) return blankNumbers(text);
  const rest = text.slice(match.index + match[0].length);
  return `${blankNumbers(text.slice(0, match.index))}#${match[2]}#=${patternOfNumbers(rest)}`;
}

/** An app may show the amount 1500.5 as 1,500.50. */
function valuePattern(value: string): string {
  const [, whole, fraction = ''] = /^(\d+)(?:[.,](\d+?)0*)?$/.exec(value) ?? [];
  if (!whole) return escapeRegExp(tidy(value));
  const rest = /[1-9]/.test(fraction) ? `[.,]${fraction}0*` : '(?:[.,]0{1,2})?';
  return `(?:${escapeRegExp(value)}|${[...whole].join("[.,' ]?")}${rest})`;
}

function literalPattern(text: string): string {
  const pieces = text.replace(/\s+/g, ' ').split(/(#=?(?: \p{L}+)?|\*)/u);
  return pieces
    .map((piece, i) => {
      if (i % 2 === 0) return escapeRegExp(piece.replaceAll('…', '...'));
      if (piece === '*') return '.*?';
      // The word after a number may be in the singular or the plural.
      const noun = piece.replace(/^#=?/, '').replace(PHRASES.pluralEnding, '');
      return `(.+?)${noun && `${noun}\\p{L}{0,2}`}`;
    })
    .join('');
}

/** A test of whole lines. `pattern` still has its placeholders, and their values must be there as they are. */
export function lineMatcher(pattern: string, values: Readonly<Record<string, string>>): (line: string) => boolean {
  const parts = parseTemplate(pattern.trim().normalize());
  const blanks = parts.flatMap((part) => ('text' in part && part.text.match(/#=?/g)) || []);
  const source = parts
    .map((part) => ('text' in part ? literalPattern(part.text) : valuePattern(values[part.param] ?? '')))
    .join('');
  const whole = new RegExp(`^${source}$`, 'u');
  // "0 rows were changed" is not what "3 rows were changed" meant.
  const isNumber = (blank: string) => /^[-+]?#+$/.test(blankNumbers(blank));
  const fits = (found: string, i: number, all: string[]) =>
    blanks[i] === '#=' ? found === all[i - 1] : isNumber(found);
  return (line) => whole.exec(tidy(line))?.slice(1).every(fits) === true;
}

/** The part of an address that names the page: its path, and a fragment that works as one. */
export function pathOfPage(url: string): string {
  if (!URL.canParse(url)) return url;
  const { pathname, hash } = new URL(url);
  return decodePercents(pathname + (/^#[/!]/.test(hash) ? hash.replace(/\?.*/, '').slice(1) : ''));
}
