import { escapeRegExp } from '../text/patterns.ts';
import { onOneLine } from '../text/quote.ts';
import type { ReplayJob } from './types.ts';

const MASK = '•••';
const TEXTS = new Set(['message', 'description', 'name', 'near', 'log', 'warnings', 'outputs']);

/** A long text is cut at a `…`, and the cut may fall inside a secret. */
function maskAtCuts(text: string, secret: string): string {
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

/** Blanks out the run's secrets in every text of a value, however they were quoted or cut. */
export function secretMasker({ task, params }: ReplayJob): <T>(value: T) => T {
  const spellings = Object.entries(params).flatMap(([name, value]) =>
    task.params?.[name]?.secret && value ? [value, JSON.stringify(value).slice(1, -1), onOneLine(value)] : [],
  );
  // The longest first, because one secret may be a part of another.
  const secrets = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  const whole = new RegExp(secrets.map(escapeRegExp).join('|'), 'g');
  const mask = (value: unknown, field: string | undefined): unknown => {
    if (typeof value === 'string') {
      if (!field) return value;
      const masked = value.replace(whole, MASK);
      // An output is never cut, so a `…` in it is the app's own.
      return field === 'outputs' ? masked : secrets.reduce(maskAtCuts, masked);
    }
    if (Array.isArray(value)) return value.map((item) => mask(item, field));
    if (!value || typeof value !== 'object' || Buffer.isBuffer(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [
      key,
      mask(item, field ?? (TEXTS.has(key) ? key : undefined)),
    ]);
    return Object.fromEntries(entries);
  };
  return <T>(value: T) => (secrets.length ? (mask(value, undefined) as T) : value);
}
