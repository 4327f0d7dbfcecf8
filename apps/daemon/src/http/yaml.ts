import { messageOf } from '@reprise/engine/failure';
import { CST, type Document, isNode, isPair, isScalar, isSeq, Lexer, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { ApiError } from './problems.ts';
import { StructureLimits } from './structure-limits.ts';
import { explainFault, explainIssues, type LineOf } from './validation.ts';

/**
 * Checks the text before it is parsed, as for JSON. Outside brackets, a dash or a key opens a level that lasts while
 * later lines are indented as far. A dash counts half a column further in, because it may stand right below its key.
 */
function checkYamlLimits(text: string): void {
  const limits = new StructureLimits();
  const columns: number[] = [];
  let [column, flowDepth, keyColumn] = [0, 0, -1];
  const memberAt = (at: number) => {
    for (; (columns.at(-1) ?? -1) > at; columns.pop()) limits.leave();
    if (columns.at(-1) === at) return limits.member();
    columns.push(at);
    limits.enter();
  };
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type === 'flow-seq-start' || type === 'flow-map-start') flowDepth++;
    if (flowDepth) limits.read(token);
    else if (type === 'seq-item-ind' || type === 'explicit-key-ind') memberAt(column + 0.5);
    else if (type === 'map-value-ind') memberAt(Math.max(keyColumn, 0));
    else if (keyColumn < 0 && type !== 'space' && type !== 'doc-mode') keyColumn = column;
    if (flowDepth && (type === 'flow-seq-end' || type === 'flow-map-end')) flowDepth--;
    if (type !== 'scalar' && type !== 'doc-mode') column += token.length;
    if (token.endsWith('\n')) [column, keyColumn] = [0, -1];
  }
}

/** Whether it holds more than comments and the marks between documents. */
const hasContent = (text: string): boolean =>
  text.split('\n').some((line) => /^[^#]/.test(line.replace(/^(---|\.\.\.)(?!\S)/, '').trim()));

function plainValue(document: Document): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new ApiError('malformed_body', `The body is not valid YAML: ${messageOf(error)}`);
  }
}

/** The keys and indices that lead from the document to the last of these nodes. */
const pathThrough = (nodes: readonly unknown[]): PropertyKey[] =>
  nodes.flatMap((node, i): PropertyKey[] => {
    if (isSeq(node)) return i + 1 < nodes.length ? [node.items.indexOf(nodes[i + 1])] : [];
    return isPair(node) && isScalar(node.key) ? [String(node.key.value)] : [];
  });

/** YAML reads an unquoted `{{file}}` as a map inside a map, which would even pass where any value may stand. */
function refuseBarePlaceholder(document: Document, text: string, lineAt: (offset: number) => string): void {
  visit(document, {
    Map(_key, node, above) {
      const [start = 0, end] = node.range ?? [];
      if (!node.flow || !text.startsWith('{{', start)) return;
      const placeholder = /^\{\{[^"\n]{0,60}?\}\}/.exec(text.slice(start, end))?.[0] ?? '{{name}}';
      const hint = `needs quotes around it, because it begins with {{. Write it like "${placeholder}"`;
      const detail = explainFault({ path: pathThrough([...above, node]), predicate: hint }, () => lineAt(start));
      throw new ApiError(document.errors.length ? 'malformed_body' : 'invalid_request', detail);
    },
  });
}

/**
 * Parses and checks YAML, naming the line of each fault. YAML reads an unquoted `007` or `true` as a number or a
 * boolean, so where the schema wants text, those are taken as they were typed.
 */
export function parseYaml<T>(text: string, schema: z.ZodType<T>): { value: T; lineOf: LineOf } {
  checkYamlLimits(text);
  const lineCounter = new LineCounter();
  // At the level `silent`, the parser would drop a second document without an error.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const lineAt = (offset: number) => `line ${lineCounter.linePos(offset).line}: `;
  refuseBarePlaceholder(document, text, lineAt);
  const broken = document.errors.find(({ code }) => code !== 'MULTIPLE_DOCS');
  if (broken)
    throw new ApiError('malformed_body', `The body is not valid YAML: ${lineAt(broken.pos[0])}${broken.message}`);
  const secondAt = document.errors.find(({ code }) => code === 'MULTIPLE_DOCS')?.pos[0];
  if (secondAt !== undefined && hasContent(text.slice(secondAt))) {
    throw new ApiError(
      'malformed_body',
      `The body is not one YAML document: ${lineAt(secondAt)}a second document begins here. Remove the "---" or "..." line, or all that follows it`,
    );
  }

  const lineOf: LineOf = (path) => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(node.range[0]);
    return path.length ? lineOf(path.slice(0, -1)) : '';
  };
  const first = schema.safeParse(plainValue(document));
  if (first.success) return { value: first.data, lineOf };
  for (const issue of first.error.issues) {
    const node = document.getIn(issue.path, true);
    const wantsText = issue.code === 'invalid_union' || (issue.code === 'invalid_type' && issue.expected === 'string');
    if (wantsText && isScalar(node) && node.source) node.value = node.source;
  }
  const { data, error } = schema.safeParse(plainValue(document));
  if (!error) return { value: data, lineOf };
  throw new ApiError('invalid_request', explainIssues(error.issues, lineOf));
}
