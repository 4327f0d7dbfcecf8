// When two window titles mean the same thing. Titles are plain text, never patterns.
import { tidy } from '../../words.ts';

const UNSAVED_MARK = /^[*•●] ?| ?[*•●](?= [-–—] |$)/g;
const NEW_DOCUMENT =
  /^(untitled|unsaved|unnamed|new|unbenannt|sans titre|sem título|sin título)( ?document| ?file)?[ -]?\d*(?= [-–—] |$)/i;
const ERROR_PAGE =
  /^((error:? )?([45]\d\d\W* )?((internal )?server error( \(500\))?|bad (gateway|request)|service (temporarily )?unavailable|gateway time-?out|forbidden|unauthorized|(page )?not found|method not allowed|too many requests)|error( [45]\d\d)?|problem loading page|server not found) [-–—] [^-–—]+$/i;
const COUNTER = /\(\d+\) ?/g;

export const isNewDocument = (title: string): boolean => NEW_DOCUMENT.test(title.replace(UNSAVED_MARK, ''));

/**
 * The same document, whether or not it has unsaved changes. New documents differ only in their number, so there
 * unsaved changes do count: they are somebody's work.
 */
export function sameDocument(recorded: string, title: string): boolean {
  const plain = (text: string) => {
    const bare = tidy(text).replace(UNSAVED_MARK, '');
    if (NEW_DOCUMENT.test(bare)) return `${bare === tidy(text) ? '' : '*'}${bare.replace(NEW_DOCUMENT, '$1$2')}`;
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
export const isErrorPage = (title: string): boolean => ERROR_PAGE.test(tidy(title));

/** A title that a person wrote may be any part of the real one. */
export const mentions = (title: string, part: string): boolean =>
  tidy(title).toLowerCase().includes(tidy(part).toLowerCase());
