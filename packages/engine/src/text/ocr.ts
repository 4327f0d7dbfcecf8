// Compares what OCR read with what is sought. Only shapes that look the same on a screen count as the same.

export interface Word {
  text: string;
  /** From 0 to 100. */
  confidence: number;
  /** Where it starts and ends, in pixels from the line's left edge. */
  from: number;
  to: number;
}

const SURE = 75;

/** Cyrillic letters that, at least as capitals, look just like Latin ones. */
const LATIN_TWINS = Object.fromEntries([...'авекмнорстух'].map((letter, i) => [letter, 'abekmhopctyx'[i]]));

export const textOf = (words: Word[]): string => words.map(({ text }) => text).join(' ');

export const isSure = (words: Word[]): boolean =>
  /[\p{L}\p{N}]/u.test(textOf(words)) && words.every(({ confidence }) => confidence >= SURE);

/** The English model reads Latin letters, with or without accents, and no others. */
export const isReadable = (text: string): boolean =>
  /[a-z0-9]/.test(fold(text)) && /^[\x20-\x7e€£¥§©®°«»]*$/.test(fold(text)) && !/\p{Script=Cyrillic}/u.test(text);

/** Drops spacing, letter case, accents, and the colon, dots or star that end a label. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|[\p{Cf}\s]/gu, '')
    .replace(/[I|]/g, 'l')
    .toLowerCase()
    .replace(/[авекмнорстух]/g, (letter) => LATIN_TWINS[letter] ?? letter)
    .replace(/[‘’“”"`]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .replace(/(?<=.)[:.*]+$/, '');
}

/** `l` and `1`, or `O` and `0`, are taken for each other only in what was read, where one stands among the others. */
function readings(text: string): string[] {
  const asLetters = text.replace(/(?<=[a-z])[01](?=[a-z])/g, (digit) => (digit === '0' ? 'o' : 'l'));
  const asDigits = text.replace(/(?<=\d)[Ol]|[Ol](?=\d)/g, (letter) => (letter === 'O' ? '0' : '1'));
  return [text, asLetters, asDigits];
}

const isClutter = ({ text, confidence }: Word): boolean =>
  text.length <= 2 && (/^[^\p{L}\p{N}+#%$€£-]+$/u.test(text) || (confidence < 50 && !/\d/.test(text)));

/** The words without the scraps that an icon or an arrow at either end was read as. */
export function withoutClutter(words: Word[]): Word[] {
  const first = words.findIndex((word) => !isClutter(word));
  return first < 0 ? [] : words.slice(first, words.findLastIndex((word) => !isClutter(word)) + 1);
}

/** Among capitals, a bare stroke is an `I`; elsewhere it may be an `l` too. */
function isSame(read: string, text: string): boolean {
  const inCapitals = /[A-Z]{2}/.test(read) && !/[a-km-z]/.test(read) && read !== text;
  if (inCapitals) return fold(read.replaceAll('l', 'I').toLowerCase()) === fold(text.toLowerCase());
  return fold(read) === fold(text) || fold(read) === fold(text.toLowerCase());
}

/** Whether the words, all of them, are this text. */
export const says = (words: Word[], text: string): boolean =>
  [words, withoutClutter(words)].some((some) => readings(textOf(some)).some((read) => isSame(read, text)));
