// Compares a line that OCR read with a pattern, leaving out what OCR often gets wrong.
import { literal, paramsIn, parseTemplate } from '@reprise/schema';
import { isReadable } from './ocr.ts';
import { lineMatcher } from './patterns.ts';

const withoutAccents = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '');

const byShape = (text: string): string =>
  withoutAccents(text)
    .replace(/[I|]/g, 'l')
    .replace(/[‘’“”"`]/g, "'");

const withoutStop = (text: string): string => text.replace(/[.,:!]+$/, '');

/** Like `lineMatcher`. A value in letters that OCR does not read may be anything. */
export function paintedLineMatcher(
  pattern: string,
  values: Readonly<Record<string, string>>,
  canRead = isReadable,
): (line: string) => boolean {
  const parts = parseTemplate(withoutStop(pattern.trim())).map((part) => {
    if ('text' in part) return literal(byShape(part.text));
    return canRead(values[part.param] ?? '') ? `{{${part.param}}}` : '*';
  });
  // The values of a run are worked out when they are asked for, so they cannot be listed.
  const shapes = Object.fromEntries(paramsIn(pattern).map((name) => [name, byShape(values[name] ?? '')]));
  const matches = lineMatcher(parts.join(''), shapes);
  return (line) => matches(byShape(line)) || matches(withoutStop(byShape(line)));
}

/** The line with each value spelt as it was given, where OCR lost its accents. */
export const withGivenSpelling = (line: string, values: string[]): string =>
  values.reduce((text, value) => text.replaceAll(withoutAccents(value), () => value), line);
