import type { Value } from '@reprise/schema';
import { escapeRegExp } from '../../text/patterns.ts';
import { onOneLine } from '../../text/quote.ts';

const MASK = '•••';
const TEXTS = new Set(['message', 'description', 'name', 'near', 'log', 'warnings']);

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
    // A script's output is trimmed, and an error may quote an address.
    const spellings = [
      text,
      text.trim(),
      JSON.stringify(text).slice(1, -1),
      onOneLine(text),
      encodeURIComponent(Buffer.from(text).toString()),
    ];
    this.#spellings = [...new Set([...this.#spellings, ...spellings.filter(Boolean)])].sort(
      (a, b) => b.length - a.length,
    );
    this.#pattern = new RegExp(this.#spellings.map(escapeRegExp).join('|'), 'g');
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
