// When two window titles mean the same thing. Titles are plain text, never patterns.

import { parseTemplate } from '@reprise/schema';
import { tidy } from './compare.ts';
import { asWord, escapeRegExp } from './patterns.ts';
import { PHRASES } from './phrases.ts';

const UNSAVED_MARK = /^[*•●] ?| ?[*•●](?= [-–—] |$)/g;
const COUNTER = /\(\d+\) ?/g;

export const isNewDocument = (title: string): boolean => PHRASES.newDocument.test(title.replace(UNSAVED_MARK, ''));

/**
 * The same document, whether or not it has unsaved changes. New documents differ only in their number, so there
 * unsaved changes do count: they are somebody's work.
 */
export function sameDocument(recorded: string, title: string): boolean {
  const plain = (text: string) => {
    const bare = tidy(text).replace(UNSAVED_MARK, '');
    if (PHRASES.newDocument.test(bare))
      return `${bare === tidy(text) ? '' : '*'}${bare.replace(PHRASES.newDocument, '$1$2')}`;
    // "Inbox (3)" counts messages, but "report (3).pdf" is another file.
    return /\(\d+\)\.\w/.test(bare) ? bare : tidy(bare.replace(COUNTER, ''));
  };
  return plain(recorded) === plain(title);
}

/** The same kind of dialog, whichever file or number it is about. */
export function sameDialog(recorded: string, title: string): boolean {
  const kind = (text: string) =>
    tidy(text)
      .replace(/["“„«'‘].*["”“»'’]|\S+\.\w{1,5}\b|\d+/g, '')
      .toLowerCase();
  return kind(recorded) === kind(title);
}

/** The title of a page by which a server or the browser says that a request failed. */
export const isErrorPage = (title: string): boolean => PHRASES.errorPage.test(tidy(title));

/** What may be the path of a window's document, the most exact first. `offer.txt - /work - Geany` has it in two parts. */
export function pathsInTitle(title: string): string[] {
  const parts = title
    .replace(UNSAVED_MARK, '')
    .split(/ [-–—] /)
    .map((part) => part.trim());
  const folderAt = parts.findIndex((part) => /^~?\//.test(part));
  return folderAt > 0 ? [`${parts[folderAt]}/${parts.slice(0, folderAt).join(' - ')}`, ...parts] : parts;
}

/**
 * Whether a title has the recorded form, but with something else where a parameter's value should be. An app may shorten
 * a value or add to it, and a title may have held the recorded value only by chance, so those do not count.
 */
export function namesAnother(
  template: string,
  title: string,
  values: Readonly<Record<string, string>>,
  recordedValues: Readonly<Record<string, string | undefined>>,
): boolean {
  const bare = (text: string) => tidy(text).replace(UNSAVED_MARK, '');
  const parts = parseTemplate(bare(template));
  if (!parts.some((part) => 'text' in part && /\p{L}/u.test(part.text))) return false;
  const source = parts.map((part) => ('text' in part ? escapeRegExp(part.text) : '(.+)')).join('');
  const shown = new RegExp(`^${source}$`, 'u').exec(bare(title))?.slice(1) ?? [];
  const names = parts.flatMap((part) => ('param' in part ? part.param : []));
  const holds = (text: string, part: string) => new RegExp(asWord(tidy(part)), 'iu').test(tidy(text));
  return (
    shown.length > 0 &&
    names.some((name) => {
      const value = values[name] ?? '';
      const fits = (it: string) => holds(value, it) || it.includes('...') || it === recordedValues[name];
      return !holds(title, value) && !shown.some(fits);
    })
  );
}
