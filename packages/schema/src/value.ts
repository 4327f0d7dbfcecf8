import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { template } from './template-fields.ts';

/** What a name can stand for during a run, and what a run gives back. */
export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };

export const Value: z.ZodType<Value> = z
  .union([
    z.string(),
    z.number(),
    z.boolean(),
    z.null(),
    z.array(z.lazy(() => Value)),
    z.record(
      z.string(),
      z.lazy(() => Value),
    ),
  ])
  .meta({ id: 'Value' });

/** A value as a task writes it. A text that is one placeholder and nothing else stands for a value of any kind. */
export const WrittenValue: z.ZodType<Value> = z
  .union([
    template(),
    z.number(),
    z.boolean(),
    z.null(),
    z.array(z.lazy(() => WrittenValue)).max(LIMITS.members),
    z.record(
      z.string(),
      z.lazy(() => WrittenValue),
    ),
  ])
  .meta({ id: 'WrittenValue' });
