const LONGEST_QUOTE = 80;

export const onOneLine = (text: string): string => text.replaceAll('\n', '⏎').replaceAll('\t', '⇥');

/** A short, one-line quotation for the description of a step. */
export function quote(text: string): string {
  const letters = [...onOneLine(text)];
  return `"${letters.slice(0, LONGEST_QUOTE).join('')}${letters.length > LONGEST_QUOTE ? '…' : ''}"`;
}

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** The start of a text, for a message. */
export const excerpt = (text: string): string => JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);
