// Puts values into an address, a JSON text, a form or a pattern, so that they stay data there.
import { parseTemplate, type Value } from '@reprise/schema';
import { Failure } from '../failure.ts';
import { textOf } from './liquid.ts';
import { escapeRegExp } from './patterns.ts';

export interface ValueSource {
  valueOf(placeholder: string): Value;
  /** Its author wants it as it is, or has escaped it with a filter. */
  isRaw(placeholder: string): boolean;
}

type Escape = (value: Value, before: string) => string;

const embedder =
  (escaped: Escape) =>
  (template: string, source: ValueSource): string =>
    parseTemplate(template).reduce((text, part) => {
      if ('text' in part) return text + part.text;
      const value = source.valueOf(part.param);
      return text + (source.isRaw(part.param) ? textOf(value) : escaped(value, text));
    }, '');

/** A placeholder at the very start is the address itself, or its base. One after `//` may be a host with a port. */
export const fillUrl = embedder((value, before) => {
  const text = textOf(value);
  if (!before || (before.endsWith('://') && /^[\w.-]+(:\d+)?$/.test(text))) return text;
  if (/^\.\.?$/.test(text) && !before.includes('?'))
    throw new Failure(
      'invalid_value',
      `"${text}" cannot be a part of an address, because it would lead to another path`,
    );
  return encodeURIComponent(text);
});

export const fillForm = embedder((value) => encodeURIComponent(textOf(value)));

export const fillJson = embedder((value, before) => {
  const isInQuotes = before.replace(/\\./gs, '').split('"').length % 2 === 0;
  return isInQuotes ? JSON.stringify(textOf(value)).slice(1, -1) : JSON.stringify(value);
});

export const fillXml = embedder((value) => textOf(value).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`));

export const fillPattern = embedder((value) => escapeRegExp(textOf(value)));

export const fillGlob = embedder((value) => textOf(value).replace(/[\\()[\]{}!*+?@|]/g, '\\$&'));
