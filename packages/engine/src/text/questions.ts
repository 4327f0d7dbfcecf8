// When two message boxes ask the same.
import { PHRASES } from './phrases.ts';

/** A quotation, which stays; or else a word with digits, an address, or a name within a sentence. */
const PARTICULARS = /(["“„«][^"“”»]*["”“»])|\S*(?:\d|\/|\w\.\w)\S*|(?<=[\p{L}\d,] )\p{Lu}\S*/gu;

/** The same question about the same quoted thing, whichever person or number it names. */
export function sameQuestion(recorded: string, asked: string): boolean {
  const kind = (text: string) =>
    text
      .replace(PARTICULARS, ' $1 ')
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.map((word) => word.replace(PHRASES.pluralEnding, ''))
      .join(' ');
  return kind(recorded) === kind(asked);
}
