// A text may hold {{placeholders}} if its schema was made by `template()`, so no list of such fields has to be kept.
import { z } from 'zod';
import { LIMITS } from './limits.ts';

const templates = z.registry<{ isTemplate: true }>();

/** The schema of a text that may hold placeholders. */
export const template = (): z.ZodString => z.string().max(LIMITS.textLength).register(templates, { isTemplate: true });

export type TemplateChange = (template: string, field: string) => string;

/** Which option of a union a value has taken. Steps, whose options are all objects, are not entered. */
const kindOf = (value: unknown) => (Array.isArray(value) ? 'array' : typeof value === 'string' ? 'string' : 'record');

/**
 * A copy of `value`, with `change` applied to every text that its schema declares a template. It goes by the schema's
 * definition, because zod's `instanceof` is slow, and this runs many times over every field of a task.
 */
export function mapTemplatesOf<T>(schema: z.core.$ZodType, value: T, change: TemplateChange, field = ''): T {
  if (typeof value !== 'string' && (typeof value !== 'object' || value === null)) return value;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === 'optional') return mapTemplatesOf(def.innerType, value, change, field);
  if (def.type === 'lazy') return mapTemplatesOf((schema as z.core.$ZodLazy)._zod.innerType, value, change, field);
  if (def.type === 'union') {
    const option = def.options.find((it) => it._zod.def.type === kindOf(value));
    return option ? mapTemplatesOf(option, value, change, field) : value;
  }
  if (typeof value === 'string') return templates.get(schema)?.isTemplate ? (change(value, field) as T) : value;
  if (def.type === 'array' && Array.isArray(value))
    return value.map((item) => mapTemplatesOf(def.element, item, change, field)) as T;
  if (def.type === 'record') {
    const entries = Object.entries(value).map(([key, it]) => [key, mapTemplatesOf(def.valueType, it, change, field)]);
    return Object.fromEntries(entries) as T;
  }
  if (def.type !== 'object') return value;
  const copy = { ...value } as Record<string, unknown>;
  for (const name of Object.keys(copy)) {
    const inner = def.shape[name];
    if (inner) copy[name] = mapTemplatesOf(inner, copy[name], change, name);
  }
  return copy as T;
}
