// No imports: the dashboard bundles this file.
export const PARAM_NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const QUOTED = String.raw`"(?:(?!\{\{)[^"\n])*"|'(?:(?!\{\{)[^'\n])*'`;
const PLACEHOLDER = new RegExp(
  String.raw`\{\{\s*(?:"(\{\{)"|(${PARAM_NAME}))\s*\}\}|\{\{((?:${QUOTED}|[^{}"'])+)\}\}`,
  'gu',
);
const NAME = new RegExp(`^${PARAM_NAME}$`, 'u');

export const BUILT_IN_PARAMS = ['now', 'runId'] as const;

/** `param` is a name, or else all that stands between the braces, which may be a Liquid expression. */
export type TemplatePart = { text: string } | { param: string };

/** Splits text at its `{{placeholders}}`. `{{"{{"}}` stands for two plain braces. */
export function parseTemplate(template: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let end = 0;
  for (const match of template.matchAll(PLACEHOLDER)) {
    if (match.index > end) parts.push({ text: template.slice(end, match.index) });
    const param = match[2] ?? match[3];
    parts.push(param ? { param } : { text: '{{' });
    end = match.index + match[0].length;
  }
  if (end < template.length) parts.push({ text: template.slice(end) });
  return parts;
}

/** Whether a placeholder holds a name and nothing else. */
export const isPlainName = (placeholder: string): boolean => NAME.test(placeholder);

/** The template that stands for exactly this text. */
export const literal = (text: string): string => text.replaceAll('{{', '{{"{{"}}');

/** The template with those expressions turned into plain text that `isText` picks. */
export const withExpressionsAsText = (template: string, isText: (expression: string) => boolean): string =>
  template.replace(PLACEHOLDER, (whole, _braces, _name, expression?: string) =>
    expression && isText(expression) ? literal(whole) : whole,
  );

export const paramsIn = (template: string): string[] =>
  parseTemplate(template).flatMap((part) => ('param' in part ? [part.param] : []));

/** Values are put in as plain text. A placeholder with no value stays as it is. */
export function fill(template: string, values: Readonly<Record<string, string>>): string {
  const lookUp = (name: string) => (Object.hasOwn(values, name) ? values[name] : `{{${name}}}`);
  return parseTemplate(template)
    .map((part) => ('param' in part ? lookUp(part.param) : part.text))
    .join('');
}
