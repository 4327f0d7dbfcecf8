// Placeholders that hold more than a name. Each is one Liquid value with its filters; there are no tags.
import type { Value } from '@reprise/schema';
import { Liquid, Tokenizer } from 'liquidjs';
import { messageOf } from '../failure.ts';
import { registerFilters } from './liquid-filters.ts';

/** A value as it is typed or shown. */
export const textOf = (value: Value): string =>
  value === null ? '' : typeof value === 'object' ? JSON.stringify(value) : String(value);

function createEngine(timeZone: string | undefined): Liquid {
  const liquid = new Liquid({
    strictFilters: true,
    strictVariables: true,
    lenientIf: true,
    ownPropertyOnly: true,
    memoryLimit: 1e8,
    timezoneOffset: timeZone,
  });
  registerFilters(liquid);
  return liquid;
}

const engines = new Map<string | undefined, Liquid>();

/** `timeZone` is a value of TZ. One that is no name of a zone is left to this process, which has the same. */
function engineFor(timeZone?: string): Liquid {
  const name = timeZone?.replace(/^:/, '');
  if (!engines.has(name))
    engines.set(name, createEngine(name && /^(UTC|[A-Z]\w+\/[\w/+-]+)$/.test(name) ? name : undefined));
  return engines.get(name) as Liquid;
}

/** Liquid's messages end with a place in the expression, which is of no use for one so short. */
const reasonOf = (error: unknown): string => messageOf(error).replace(/, line:\d+, col:\d+$/, '');

export interface Expression {
  /** The names that it uses. */
  names: string[];
  /** Each name with the keys after it, such as `['row', 'Amount']`. A key that is itself a variable is a list. */
  paths: (string | number | object)[][];
  filters: string[];
}

/** The expression's parts, or why it is none. */
export function parseExpression(source: string): Expression | string {
  try {
    const { initial, filters } = new Tokenizer(source).readFilteredValue();
    if (initial.postfix.length !== 1) return 'it must be one value, with filters after it';
    const paths = engineFor().globalVariableSegmentsSync(`{{${source}}}`);
    if (!paths.length && !filters.length) return 'it uses no name';
    return { names: paths.map(([name]) => String(name)), paths, filters: filters.map(({ name }) => name) };
  } catch (error) {
    return reasonOf(error);
  }
}

/** The values are data: a placeholder inside one of them is never evaluated. */
export function evaluate(source: string, values: Record<string, Value>, timeZone?: string): Value {
  let result: Value | undefined;
  try {
    result = engineFor(timeZone).evalValueSync(source, values);
  } catch (error) {
    throw new Error(reasonOf(error));
  }
  if (result === undefined) throw new Error('it comes to nothing');
  return result;
}
