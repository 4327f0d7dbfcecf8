// Puts values into an address, a JSON text, a form or a pattern, so that they stay data there.
import { parseTemplate, type Value } from '@reprise/schema';
import { Failure } from '../failure.ts';
import { textOf } from './liquid.ts';
import { escapeRegExp } from './patterns.ts';

export interface ValueSource {
  valueOf(placeholder: string): Value;
  /** Its author wants it as it is. */
  isRaw(placeholder: string): boolean;
  lastFilterOf(placeholder: string): string | undefined;
}

/** `filter` is the last one that the value went through. Only one that escapes for this very place makes it safe. */
type Escape = (value: Value, before: string, filter?: string) => string;

const embedder =
  (escaped: Escape) =>
  (template: string, source: ValueSource): string =>
    parseTemplate(template).reduce((text, part) => {
      if ('text' in part) return text + part.text;
      const value = source.valueOf(part.param);
      return text + (source.isRaw(part.param) ? textOf(value) : escaped(value, text, source.lastFilterOf(part.param)));
    }, '');

const inAddress = (text: string, filter = ''): string =>
  ['url_encode', 'cgi_escape'].includes(filter) ? text : encodeURIComponent(text);

/** A placeholder at the very start is the address itself, or its base. One after `//` may be a host with a port. */
export const fillUrl = embedder((value, before, filter) => {
  const text = textOf(value);
  if (!before || (before.endsWith('://') && /^[\w.-]+(:\d+)?$/.test(text))) return text;
  if (/^\.\.?$/.test(text) && !before.includes('?'))
    throw new Failure(
      'invalid_value',
      `"${text}" cannot be a part of an address, because it would lead to another path`,
    );
  // This filter leaves the characters alone that give an address its parts.
  return inAddress(filter === 'uri_escape' ? decodeURI(text) : text, filter);
});

export const fillForm = embedder((value, _, filter) => inAddress(textOf(value), filter));

export const fillJson = embedder((value, before, filter = '') => {
  const isInQuotes = before.replace(/\\./gs, '').split('"').length % 2 === 0;
  if (isInQuotes) return JSON.stringify(textOf(value)).slice(1, -1);
  return ['json', 'jsonify'].includes(filter) ? textOf(value) : JSON.stringify(value);
});

export const escapeXml = (text: string): string => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

export const fillXml = embedder((value, _, filter = '') =>
  ['escape', 'xml_escape'].includes(filter) ? textOf(value) : escapeXml(textOf(value)),
);

export const fillPattern = embedder((value) => escapeRegExp(textOf(value)));

export const fillGlob = embedder((value) => textOf(value).replace(/[\\()[\]{}!*+?@|]/g, '\\$&'));
