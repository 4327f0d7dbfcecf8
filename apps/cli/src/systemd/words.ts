// The quoting of unit files. systemd reads JSON's escapes, and expands `%` everywhere and `$` in commands.

export const quoteValue = (text: string): string => JSON.stringify(text).replaceAll('%', '%%');

export const quoteCommand = (words: string[]): string =>
  words.map((word) => quoteValue(word).replaceAll('$', '$$$$')).join(' ');

/** The reverse of `quoteCommand`. */
export const wordsOfCommand = (line: string): string[] =>
  [...line.matchAll(/"(?:\\.|[^"\\])*"/g)].map(([word]) => JSON.parse(word.replace(/([%$])\1/g, '$1')));
