// Looks up what the task's JSON Schema allows at a place in a YAML document.
import type { Task, TaskDraft } from '@reprise/schema';
import { isMap, isScalar, isSeq } from 'yaml';

export interface JsonSchema {
  $ref?: string;
  description?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  required?: string[];
  items?: JsonSchema;
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
}

/** The plain shapes that a value may have: none of them is a reference or a choice. */
export type Shapes = JsonSchema[];

const ADDED_BY_DAEMON: Record<Exclude<keyof Task, keyof TaskDraft>, JsonSchema> = {
  id: {},
  version: {},
  formatVersion: {},
  recordingId: {},
  warnings: {},
  createdAt: {},
  updatedAt: {},
};

export class SchemaGuide {
  private readonly root: JsonSchema;

  /** The schema is that of a task's file. A stored task has some more fields, and no folder of evidence. */
  constructor(schema: JsonSchema) {
    const { evidence, ...written } = schema.properties ?? {};
    this.root = { ...schema, properties: { ...written, ...ADDED_BY_DAEMON } };
  }

  get top(): Shapes {
    return this.#shapesOf(this.root);
  }

  #shapesOf(schema: JsonSchema): Shapes {
    const path = schema.$ref?.split('/').slice(1);
    const referred = path?.reduce((at, key) => (at as Record<string, JsonSchema>)[key] ?? {}, this.root);
    const choices = referred ? [referred] : (schema.oneOf ?? schema.anyOf ?? schema.allOf);
    return choices ? choices.flatMap((it) => this.#shapesOf(it)) : [schema];
  }

  ofItem(shapes: Shapes): Shapes {
    return shapes.flatMap(({ items }) => (items ? this.#shapesOf(items) : []));
  }

  ofField(shapes: Shapes, name: string): Shapes {
    return shapes.flatMap(({ properties = {}, additionalProperties }) => {
      const field = Object.hasOwn(properties, name) ? properties[name] : additionalProperties;
      return typeof field === 'object' ? this.#shapesOf(field) : [];
    });
  }

  /** The shapes that fit this node. Of the shapes of steps, that is the one with its `action`. */
  narrow(shapes: Shapes, node: unknown): Shapes {
    if (isSeq(node)) return shapes.filter(({ type }) => type === 'array');
    if (!isMap(node)) return shapes;
    const objects = shapes.filter(({ type }) => type === 'object');
    const action = node.get('action');
    const named = objects.filter(({ properties }) => action !== undefined && properties?.action?.const === action);
    return named.length ? named : objects;
  }
}

export const nameOf = (key: unknown): string => (isScalar(key) ? String(key.value) : '');

/** The only values that these shapes allow, if they are of that kind. */
export function valuesOf(shapes: Shapes): string[] | undefined {
  const lists = shapes.map((it) => (it.type === 'boolean' ? [true, false] : 'const' in it ? [it.const] : it.enum));
  return lists.length && lists.every(Boolean) ? [...new Set(lists.flat().map(String))] : undefined;
}
