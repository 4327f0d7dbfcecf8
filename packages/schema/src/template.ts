// No imports: the dashboard bundles this file.
export const PARAM_NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const PLACEHOLDER = new RegExp(String.raw`\{\{\s*(?:"(\{\{)"|(${PARAM_NAME}))\s*\}\}`, 'gu');

export const BUILT_IN_PARAMS = ['now', 'runId'] as const;

export type TemplatePart = { text: string } | { param: string };

/** Splits text at its `{{name}}` placeholders. `{{"{{"}}` stands for two plain braces. */
export function parseTemplate(template: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let end = 0;
  for (const match of template.matchAll(PLACEHOLDER)) {
    if (match.index > end) parts.push({ text: template.slice(end, match.index) });
    parts.push(match[2] ? { param: match[2] } : { text: '{{' });
    end = match.index + match[0].length;
  }
  if (end < template.length) parts.push({ text: template.slice(end) });
  return parts;
}

/** The template that stands for exactly this text. */
export const literal = (text: string): string => text.replaceAll('{{', '{{"{{"}}');

export const paramsIn = (template: string): string[] =>
  parseTemplate(template).flatMap((part) => ('param' in part ? [part.param] : []));

/** Values are put in as plain text. A placeholder with no value stays as it is. */
export function fill(template: string, values: Readonly<Record<string, string>>): string {
  const lookUp = (name: string) => (Object.hasOwn(values, name) ? values[name] : `{{${name}}}`);
  return parseTemplate(template)
    .map((part) => ('param' in part ? lookUp(part.param) : part.text))
    .join('');
}
