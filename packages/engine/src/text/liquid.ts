// Placeholders that hold more than a name. Each is one Liquid value with its filters; there are no tags.
import type { Value } from '@reprise/schema';
import { type FilterImplOptions, Liquid, Tokenizer } from 'liquidjs';
import { messageOf } from '../failure.ts';
import { readNumber } from './numbers.ts';
import { excerpt } from './quote.ts';

const ARITHMETIC = [
  'plus',
  'minus',
  'times',
  'divided_by',
  'modulo',
  'round',
  'ceil',
  'floor',
  'abs',
  'at_least',
  'at_most',
];
const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[-+]\d\d:?\d\d)?)?$/;
/** Sums of decimals are off in their last binary digits. */
const SURE_DIGITS = 15;

type Filter = Extract<FilterImplOptions, (...args: never[]) => unknown>;

/** A value as it is typed or shown. */
export const textOf = (value: Value): string =>
  value === null ? '' : typeof value === 'object' ? JSON.stringify(value) : String(value);

export function numberOf(value: unknown, mark?: unknown): number {
  if (mark !== undefined && mark !== '.' && mark !== ',') throw new Error('a decimal mark is "." or ","');
  return typeof value === 'number' ? value : readNumber(textOf((value ?? null) as Value), mark);
}

function exact(number: unknown): number {
  if (!Number.isFinite(number)) throw new Error('the result is no number');
  return Number.isInteger(number) ? (number as number) : Number((number as number).toPrecision(SURE_DIGITS));
}

function createEngine(timeZone: string | undefined): Liquid {
  const liquid = new Liquid({
    strictFilters: true,
    strictVariables: true,
    lenientIf: true,
    ownPropertyOnly: true,
    memoryLimit: 1e8,
    timezoneOffset: timeZone,
  });
  const builtIn = { ...liquid.filters } as Record<string, Filter>;
  liquid.registerFilter('number', numberOf);
  // Liquid takes a text such as 1,250.00 for 0.
  for (const name of ARITHMETIC) {
    liquid.registerFilter(name, function (value: unknown, ...args: unknown[]) {
      return exact(builtIn[name]?.call(this, numberOf(value), ...args.map((it) => numberOf(it))));
    });
  }
  liquid.registerFilter('sum', (list: Record<string, unknown>[], key?: string) =>
    exact(list.reduce((sum, item) => sum + numberOf(key === undefined ? item : item[key]), 0)),
  );
  // Liquid takes 03.04.2025 for the 4th of March, and moves a day that has no time zone to the evening before.
  liquid.registerFilter('date', function (value: unknown, format?: string, ...rest: unknown[]) {
    const text = String(value);
    if (/^(now|today|\d+)$/.test(text)) return builtIn.date?.call(this, value, format, ...rest);
    const [isDate, time = '00:00', zone] = ISO_DATE.exec(text) ?? [];
    if (!isDate || Number.isNaN(Date.parse(text))) throw new Error(`${excerpt(text)} is not a date like 2025-03-31`);
    if (zone) return builtIn.date?.call(this, text, format, ...rest);
    return builtIn.date?.call(this, `${text.slice(0, 10)}T${time}Z`, format, 0);
  });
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
  filters: string[];
}

/** The expression's parts, or why it is none. */
export function parseExpression(source: string): Expression | string {
  try {
    const { initial, filters } = new Tokenizer(source).readFilteredValue();
    if (initial.postfix.length !== 1) return 'it must be one value, with filters after it';
    const names = engineFor().globalVariablesSync(`{{${source}}}`);
    return names.length || filters.length ? { names, filters: filters.map(({ name }) => name) } : 'it uses no name';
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
