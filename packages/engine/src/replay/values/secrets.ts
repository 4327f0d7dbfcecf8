import type { Value } from '@reprise/schema';
import { escapeXml } from '../../text/embed.ts';
import { escapeRegExp } from '../../text/patterns.ts';
import { onOneLine } from '../../text/quote.ts';

const MASK = '•••';
const TEXTS = new Set(['message', 'description', 'name', 'near', 'log', 'warnings']);

export const holdsMask = (value: Value): boolean => JSON.stringify(value).includes(MASK);

const leavesOf = (value: Value): Value[] =>
  typeof value === 'object' && value ? Object.values(value).flatMap(leavesOf) : [value];

/** A long text is cut at a `…`, and the cut may fall inside a secret. */
function maskAtCuts(text: string, secret: string): string {
  if (!text.includes('…')) return text;
  const lengths = Array.from({ length: secret.length - 1 }, (_, i) => secret.length - 1 - i);
  const pieces = text.split('…');
  return pieces
    .map((piece, i) => {
      const tail = i > 0 && lengths.find((length) => piece.startsWith(secret.slice(-length)));
      const rest = tail ? MASK + piece.slice(tail) : piece;
      const head = i < pieces.length - 1 && lengths.find((length) => rest.endsWith(secret.slice(0, length)));
      return head ? rest.slice(0, -head) + MASK : rest;
    })
    .join('…');
}

/** A run's secrets, and all that filters have made of them. */
export class Secrets {
  /** The longest first, because one secret may be a part of another. */
  #spellings: string[] = [];
  #pattern?: RegExp;

  add(value: Value): void {
    if (value === null || value === '') return;
    if (typeof value === 'object') {
      for (const part of Object.values(value)) this.add(part);
      return;
    }
    const text = String(value);
    if (this.#spellings.includes(text)) return;
    const inAddress = encodeURIComponent(Buffer.from(text).toString());
    // A script's output is trimmed, and a server's error may quote the address or the body that it was sent.
    const spellings = [
      text,
      text.trim(),
      JSON.stringify(text).slice(1, -1),
      onOneLine(text),
      inAddress,
      inAddress.replaceAll("'", '%27'),
      escapeXml(text),
    ];
    this.#spellings = [...new Set([...this.#spellings, ...spellings.filter(Boolean)])].sort(
      (a, b) => b.length - a.length,
    );
    this.#pattern = new RegExp(this.#spellings.map(escapeRegExp).join('|'), 'g');
  }

  /** A secret may itself be JSON or a table, with a password in it. `parsed` is what became of the `text`. */
  addPartsOf(text: string, parsed: Value): void {
    const inText = this.#spellings.filter((it) => text.includes(it));
    const leaves = inText.length ? leavesOf(parsed).filter((it) => typeof it !== 'boolean') : [];
    for (const secret of inText) {
      const spelled = (leaf: Value) => [String(leaf), JSON.stringify(leaf)];
      if (leaves.some((leaf) => spelled(leaf).some((it) => it.includes(secret)))) continue;
      for (const leaf of leaves) if (spelled(leaf).some((it) => secret.includes(it))) this.add(leaf);
    }
  }

  appearIn(value: Value): boolean {
    return this.#pattern !== undefined && JSON.stringify(this.maskValue(value)) !== JSON.stringify(value);
  }

  /** An output is never cut, so a `…` in it is the app's own. */
  maskValue<T extends Value>(value: T): T {
    const pattern = this.#pattern;
    const mask = (part: Value): Value => {
      if (!pattern || part === null) return part;
      if (typeof part === 'string') return part.replace(pattern, MASK);
      if (typeof part !== 'object') return this.#spellings.includes(String(part)) ? MASK : part;
      if (Array.isArray(part)) return part.map(mask);
      const maskKey = (key: string) => (this.#spellings.includes(key) ? MASK : key);
      return Object.fromEntries(Object.entries(part).map(([key, item]) => [maskKey(key), mask(item)]));
    };
    return mask(value) as T;
  }

  /** Blanks out the secrets in the texts of an event or an error, however they were quoted or cut. */
  maskTexts<T>(report: T): T {
    const mask = (value: unknown, isText: boolean): unknown => {
      if (typeof value === 'string')
        return isText ? this.#spellings.reduce(maskAtCuts, this.maskValue<string>(value)) : value;
      if (Array.isArray(value)) return value.map((item) => mask(item, isText));
      if (!value || typeof value !== 'object') return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, mask(item, isText || TEXTS.has(key))]),
      );
    };
    return this.#pattern ? (mask(report, false) as T) : report;
  }
}
