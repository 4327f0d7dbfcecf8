// The ways in which two texts can count as the same. Each has a name, so that a caller says which it means.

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
 * An amount that has lost its minus sign or its decimal mark is another amount. Whether 1,125 has one goes by the locale.
 */
export function showsTyped(shown: string, typed: string): boolean {
  const [, minus, mark, decimals] = /^\s*(-)?\d+(?:([.,])(\d+))?\s*$/.exec(typed) ?? [];
  if (minus && !/[-−(]/.test(shown)) return false;
  const isThousands = decimals?.length === 3 && `1${mark}000` === (1000).toLocaleString();
  if (decimals && !isThousands && !new RegExp(`[.,:/]${decimals}`).test(shown)) return false;
  return gist(shown).includes(gist(typed));
}

/** The same to a reader. For data, such as the name of a file or a row, nothing looser will do. */
export const sameWords = (a: string, b: string): boolean => tidy(a) === tidy(b);

/** The same caption of a control: "Save As…" is "save as". */
export const sameCaption = (a: string, b: string): boolean => caption(a) === caption(b);

/** The same words beside a control, with or without a closing colon. */
export const sameNeighbour = (a: string, b: string): boolean => tidy(a).replace(/:$/, '') === tidy(b).replace(/:$/, '');

export const includesWords = (text: string, part: string): boolean => tidy(text).includes(tidy(part));

/** For a part that a person wrote from memory, such as a window's title: letter case does not count. */
export const mentions = (text: string, part: string): boolean => includesWords(text.toLowerCase(), part.toLowerCase());

/** The content of a file or a field, without what depends on the system that wrote it. */
const plainContent = (text: string): string =>
  text
    .replace(/^\ufeff/, '')
    .replace(/\r\n/g, '\n')
    .normalize('NFC');

export const includesContent = (text: string, part: string): boolean => plainContent(text).includes(plainContent(part));

/** Line ends, a byte order mark and one final newline make no difference. */
export const sameContent = (a: string, b: string): boolean =>
  plainContent(a).replace(/\n$/, '') === plainContent(b).replace(/\n$/, '');

/** The same page, whichever part of it the address jumps to. A fragment that starts with / or ! names a page itself. */
export function samePage(a: string, b: string): boolean {
  const page = (url: string) =>
    (URL.canParse(url) ? new URL(url).href : url).replace(/#(?![/!]).*/, '').replace(/\/$/, '');
  return page(a) === page(b);
}

/** A text without the spaces, separators and capitals that a field or an address may add or drop. */
export const gist = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}\ufffc]/gu, '');

/** Whether a field holds what was typed and nothing else, allowing for a mask and for the decimals of an amount. */
export function holdsTyped(shown: string, typed: string): boolean {
  const [bare, wanted] = [shown, typed].map((text) =>
    tidy(text)
      .replace(/\p{Sc}|%/gu, '')
      .trim(),
  ) as [string, string];
  const [, whole, fraction = ''] = /^(-?\d+)(?:[.,](\d+))?$/.exec(wanted) ?? [];
  if (whole !== undefined && !whole.startsWith('-') && /^[-−]/.test(bare)) return false;
  const [, shownWhole, shownFraction = ''] = /^(-?[\d.,' ]*?\d)[.,](\d{1,2})$/.exec(bare) ?? [];
  if (whole === undefined || shownWhole === undefined) return showsTyped(shown, typed) && gist(bare) === gist(wanted);
  // 50 may be shown as 50.00, but 150 is not 1.50.
  return (
    shownWhole.replace(/[.,' ]/g, '') === whole && shownFraction.replace(/0+$/, '') === fraction.replace(/0+$/, '')
  );
}

/** Prose, as opposed to the label of a control. */
export const isProse = (text: string): boolean => text.split(' ').length > 5 && /[.!]$/.test(text);
