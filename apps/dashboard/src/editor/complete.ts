// Proposes the fields and the values that the schema allows at the caret.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { nameOf, type SchemaGuide, type Shapes, valuesOf } from './schema.ts';

/** Stands for the word at the caret while the text is parsed, so that its place can be found again. */
const CARET = 'REPRISE_CARET';

function fieldsOf(shapes: Shapes, has: (name: string) => boolean): Completion[] {
  const fields = new Map(shapes.flatMap(({ properties = {} }) => Object.entries(properties)));
  // Until a step has its action, nothing says which other fields it takes.
  const names = shapes.length > 1 && fields.has('action') ? ['action'] : [...fields.keys()];
  return names
    .filter((name) => !has(name))
    .map((name) => ({ label: name, apply: `${name}: `, info: fields.get(name)?.description }));
}

function optionsIn(node: unknown, allowed: Shapes, guide: SchemaGuide): Completion[] {
  const shapes = guide.narrow(allowed, node);
  if (isScalar(node)) return node.value === CARET ? (valuesOf(shapes) ?? []).map((label) => ({ label })) : [];
  if (isSeq(node)) return node.items.flatMap((item) => optionsIn(item, guide.ofItem(shapes), guide));
  if (!isMap(node)) return [];
  if (node.has(CARET)) return fieldsOf(shapes, (name) => node.has(name));
  return node.items.flatMap(({ key, value }) => optionsIn(value, guide.ofField(shapes, nameOf(key)), guide));
}

export function completionsAt(context: CompletionContext, guide: SchemaGuide): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word || (!word.text && !context.explicit)) return null;
  const text = context.state.doc.toString();
  const [before, after] = [text.slice(0, word.from), text.slice(word.to)];
  const isNewKey = /^[\s-]*$/.test(before.slice(before.lastIndexOf('\n') + 1)) && !after.startsWith(':');
  const { contents } = parseDocument(`${before}${CARET}${isNewKey ? ': ' : ''}${after}`);
  return { from: word.from, options: optionsIn(contents, guide.top, guide), validFor: /^\w*$/ };
}
