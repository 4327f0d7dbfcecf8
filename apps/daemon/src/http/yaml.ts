import { messageOf } from '@reprise/engine/failure';
import { LIMITS } from '@reprise/schema';
import { type Document, isNode, isScalar, Lexer, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { ApiError } from './problems.ts';
import { explainIssues } from './validation.ts';

function refuseDeepYaml(text: string): void {
  let [depth, onLine] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    else if (token === '-' || token === '?') onLine++;
    else if (token.endsWith('\n')) onLine = 0;
    if (depth + onLine > LIMITS.nesting) {
      throw new ApiError('malformed_body', `The body is nested more than ${LIMITS.nesting} levels deep`);
    }
  }
}

function plainValue(document: Document): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new ApiError('malformed_body', `The body is not valid YAML: ${messageOf(error)}`);
  }
}

/** Parses and checks YAML, naming the line of each fault. Where text is expected, `007` and `true` are text as typed. */
export function parseYaml<T>(text: string, schema: z.ZodType<T>): T {
  refuseDeepYaml(text);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'silent' });
  const lineAt = (offset: number) => `line ${lineCounter.linePos(offset).line}: `;
  const [broken] = document.errors;
  if (broken)
    throw new ApiError('malformed_body', `The body is not valid YAML: ${lineAt(broken.pos[0])}${broken.message}`);

  const first = schema.safeParse(plainValue(document));
  if (first.success) return first.data;
  for (const issue of first.error.issues) {
    const node = document.getIn(issue.path, true);
    const wantsText = issue.code === 'invalid_union' || (issue.code === 'invalid_type' && issue.expected === 'string');
    if (wantsText && isScalar(node) && node.source) node.value = node.source;
  }
  const { data, error } = schema.safeParse(plainValue(document));
  if (!error) return data;
  const placeOf = (path: PropertyKey[]): string => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(node.range[0]);
    return path.length ? placeOf(path.slice(0, -1)) : '';
  };
  throw new ApiError('invalid_request', explainIssues(error.issues, placeOf));
}
