import { parseTemplate } from '@reprise/schema';

/** The quote that is open at the end of a command line, or a backslash that waits for its character. */
function openQuote(line: string): string | undefined {
  const open: string[] = [];
  for (let i = 0; i < line.length; i++) {
    const [char, top] = [line[i], open.at(-1)];
    if (top === "'") {
      if (char === "'") open.pop();
    } else if (char === '\\') {
      if (++i === line.length) return '\\';
    } else if (char === top) open.pop();
    else if (top === "$'") {
      if (char === "'") open.pop();
    } else if (char === '$' && line[i + 1] === '(') {
      open.push(')');
      i++;
    } else if (char === '$' && line[i + 1] === "'" && top !== '"') {
      open.push("$'");
      i++;
    } else if (char === '`' || (top !== '"' && (char === '"' || char === "'"))) open.push(char);
    else if (char === '(' && top !== '"') open.push(')');
  }
  return open.at(-1);
}

const singleQuoted = (value: string): string => `'${value.replaceAll("'", "'\\''")}'`;

/** The value as it must be typed after `line` to stay plain text within one argument. */
function escapeAfter(line: string, value: string): string {
  const quote = openQuote(line);
  if (quote === '\\') return `\\${escapeAfter(`${line}\\`, value)}`;
  if (quote === "'") return singleQuoted(value).slice(1, -1);
  if (quote === "$'") return value.replace(/[\\']/g, '\\$&');
  // No backslash keeps `!` from the history expansion between double quotes.
  if (quote === '"') return value.replace(/["\\$`]/g, '\\$&').replaceAll('!', `"'!'"`);
  if (/^[\p{L}\p{M}\p{N}_@%+=:,./-]+$/u.test(value)) return value;
  const home = value.startsWith('~/') && /(^|\s)$/.test(line) ? '~/' : '';
  const quoted = home + singleQuoted(value.slice(home.length));
  return quote === '`' ? quoted.replace(/[\\`]/g, '\\$&') : quoted;
}

/** Fills a command's template. `typed` is what the line holds already. */
export function fillCommand(
  template: string,
  values: Record<string, string>,
  isRaw: (name: string) => boolean,
  typed = '',
): string {
  let text = '';
  for (const part of parseTemplate(template)) {
    if ('text' in part) text += part.text;
    else text += isRaw(part.param) ? (values[part.param] ?? '') : escapeAfter(typed + text, values[part.param] ?? '');
  }
  return text;
}
