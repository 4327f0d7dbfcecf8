// When two window titles mean the same thing. Titles are plain text, never patterns.

import { tidy } from './compare.ts';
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
