// A text may hold {{placeholders}} if its schema was made by `template()`, so no list of such fields has to be kept.
import { z } from 'zod';
import { LIMITS } from './limits.ts';

const templates = z.registry<{ isTemplate: true }>();

/** The schema of a text that may hold placeholders. */
export const template = (): z.ZodString => z.string().max(LIMITS.textLength).register(templates, { isTemplate: true });

export type TemplateChange = (template: string, field: string) => string;

/** Which option of a union a value has taken. Steps, whose options are all objects, are not entered. */
const kindOf = (value: unknown) =>
  Array.isArray(value) ? z.ZodArray : typeof value === 'string' ? z.ZodString : z.ZodRecord;

/** A copy of `value`, with `change` applied to every text that its schema declares a template. */
export function mapTemplatesOf<T>(schema: z.core.$ZodType, value: T, change: TemplateChange, field = ''): T {
  if (typeof value !== 'string' && (typeof value !== 'object' || value === null)) return value;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodLazy)
    return mapTemplatesOf(schema.unwrap(), value, change, field);
  if (schema instanceof z.ZodUnion) {
    const option = schema.options.find((it) => it instanceof kindOf(value));
    return option ? mapTemplatesOf(option, value, change, field) : value;
  }
  if (typeof value === 'string') return templates.get(schema)?.isTemplate ? (change(value, field) as T) : value;
  if (schema instanceof z.ZodArray && Array.isArray(value))
    return value.map((item) => mapTemplatesOf(schema.element, item, change, field)) as T;
  if (schema instanceof z.ZodRecord) {
    const entries = Object.entries(value).map(([key, it]) => [
      key,
      mapTemplatesOf(schema.valueType, it, change, field),
    ]);
    return Object.fromEntries(entries) as T;
  }
  if (!(schema instanceof z.ZodObject)) return value;
  const fields = Object.entries(value as object).map(([name, item]) => [
    name,
    schema.shape[name] ? mapTemplatesOf(schema.shape[name], item, change, name) : item,
  ]);
  return Object.fromEntries(fields) as T;
}
