/** Text as a person reads it: no invisible marks, no runs of white space, one spelling of accents and ellipses. */
export const tidy = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/[\ufffc\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, '')
    .replaceAll('…', '...')
    .replace(/\s+/g, ' ')
    .trim();

/** A control's caption without what does not identify it: letter case and a closing colon, star or ellipsis. */
export const caption = (text: string): string =>
  tidy(text)
    .toLowerCase()
    .replace(/(?<=[^\s:*.])(?:[\s:*]|\.\.\.)+$/, '');

function pairsOf(text: string): string[] {
  const padded = ` ${caption(text)} `;
  return Array.from({ length: padded.length - 1 }, (_, i) => padded.slice(i, i + 2));
}

/** From 0 to 1. It ranks candidates for a report, and never decides what is acted on. */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [new Set(pairsOf(a)), new Set(pairsOf(b))];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size);
}

/**
 * Whether a field shows what was typed, allowing for the spaces, separators and capitals that fields add or drop.
 * An amount that has lost its minus sign or its decimal mark is another amount.
 */
export function showsTyped(shown: string, typed: string): boolean {
  const gist = (text: string) =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s\p{P}\ufffc]/gu, '');
  const [, minus, decimals] = /^\s*(-)?\d+(?:[.,](\d{1,2}))?\s*$/.exec(typed) ?? [];
  if (minus && !/[-−(]/.test(shown)) return false;
  if (decimals && !new RegExp(`[.,:]${decimals}`).test(shown)) return false;
  return gist(shown).includes(gist(typed));
}
