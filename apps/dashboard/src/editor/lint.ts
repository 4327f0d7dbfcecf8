// The faults that show while a person types. The daemon checks everything again when the task is saved.
import type { Diagnostic } from '@codemirror/lint';
import { CST, isMap, isNode, isScalar, isSeq, Lexer, parseDocument } from 'yaml';
import { nameOf, type SchemaGuide, type Shapes, valuesOf } from './schema.ts';

function faultAt(node: unknown, message: string): Diagnostic[] {
  return isNode(node) && node.range ? [{ from: node.range[0], to: node.range[1], severity: 'error', message }] : [];
}

export function faultsIn(text: string, guide: SchemaGuide): Diagnostic[] {
  function check(node: unknown, allowed: Shapes): Diagnostic[] {
    const shapes = guide.narrow(allowed, node);
    if (isSeq(node)) return node.items.flatMap((item) => check(item, guide.ofItem(shapes)));
    if (isScalar(node)) {
      const values = valuesOf(shapes);
      return values && !values.includes(String(node.value)) ? faultAt(node, `Choose from ${values.join(', ')}`) : [];
    }
    if (!isMap(node)) return [];
    if (text.startsWith('{{', node.range?.[0])) return faultAt(node, 'Put quotes around a text that begins with {{');
    const missing = shapes.length === 1 ? (shapes[0]?.required ?? []).filter((name) => !node.has(name)) : [];
    const isClosed = shapes.length > 0 && shapes.every((it) => it.additionalProperties === false);
    return [
      ...missing.flatMap((name) => faultAt(node.items[0]?.key, `"${name}" is missing`)),
      ...node.items.flatMap(({ key, value }) => {
        const field = guide.ofField(shapes, nameOf(key));
        return isClosed && !field.length
          ? faultAt(key, `There is no field "${nameOf(key)}" here`)
          : check(value, field);
      }),
    ];
  }
  const { errors, contents } = parseDocument(text, { prettyErrors: false });
  const within = (offset: number) => Math.min(offset, text.length);
  if (!errors.length) return check(contents, guide.top);
  return errors.map(({ pos, message }) => ({ from: within(pos[0]), to: within(pos[1]), severity: 'error', message }));
}

/** The numbers of the lines that have a comment. A `#` inside a text is none. */
export function commentLinesIn(text: string): number[] {
  const lines: number[] = [];
  let line = 1;
  let isText = false;
  for (const token of new Lexer().lex(text)) {
    if (!isText && CST.tokenType(token) === 'comment') lines.push(line);
    isText = token === CST.SCALAR;
    line += token.split('\n').length - 1;
  }
  return lines;
}
