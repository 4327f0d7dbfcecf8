// Liquid's own filters give a wrong answer where they should fail, and a task would go on to type it.
import type { FilterImplOptions, Liquid } from 'liquidjs';
import { readNumber } from './numbers.ts';
import { excerpt, quote } from './quote.ts';

const ADDING = ['plus', 'minus', 'modulo'];
const ARITHMETIC = [...ADDING, 'times', 'divided_by', 'ceil', 'floor', 'abs', 'at_least', 'at_most'];
/** Their first argument names a column. */
const BY_COLUMN = ['map', 'where', 'reject', 'find', 'find_index', 'has', 'group_by', 'sort', 'sort_natural', 'sum'];
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[-+]\d\d:?\d\d)?)?$/;
/** Sums of decimals are off in their last binary digits. */
const SURE_DIGITS = 15;

type Filter = Extract<FilterImplOptions, (...args: never[]) => unknown>;
type Filters = Record<string, Filter>;

export function numberOf(value: unknown, mark?: unknown): number {
  if (mark !== undefined && mark !== '.' && mark !== ',') throw new Error('a decimal mark is "." or ","');
  if (typeof value === 'number') return value;
  return readNumber(value && typeof value === 'object' ? JSON.stringify(value) : String(value ?? ''), mark);
}

/** A sum is only as exact as the largest of its `terms`: 100.1 - 100 has three sure digits fewer than they have. */
function exact(result: unknown, terms: number[] = []): number {
  if (typeof result !== 'number' || !Number.isFinite(result)) throw new Error('the result is no number');
  if (Number.isInteger(result)) return result;
  const largest = terms.reduce((most, it) => Math.max(most, Math.abs(it)), Math.abs(result));
  const decimals = SURE_DIGITS - 1 - Math.floor(Math.log10(largest));
  return Number(result.toFixed(Math.min(100, Math.max(0, decimals))));
}

/** A column's name may have a dot in it, or lead into an object, as `customer.name` does. */
function cellOf(item: unknown, column?: unknown): unknown {
  if (column === undefined) return item;
  const name = String(column);
  return name in Object(item) ? Object(item)[name] : name.split('.').reduce((part, key) => Object(part)[key], item);
}

/** Liquid takes a text such as 1,250.00 for 0. */
function registerSums(liquid: Liquid, builtIn: Filters): void {
  liquid.registerFilter('number', numberOf);
  for (const name of ARITHMETIC) {
    liquid.registerFilter(name, function (...values: unknown[]) {
      const [first, ...rest] = values.map((it) => numberOf(it)) as [number, ...number[]];
      return exact(builtIn[name]?.call(this, first, ...rest), ADDING.includes(name) ? [first, ...rest] : []);
    });
  }
  liquid.registerFilter('round', (value: unknown, digits: unknown = 0) => {
    const [number, scale] = [numberOf(value), 10 ** numberOf(digits)];
    return exact((Math.sign(number) * Math.round(exact(Math.abs(number) * scale))) / scale) + 0;
  });
  liquid.registerFilter('sum', (list: unknown[], column?: string) => {
    const terms = list.map((item) => numberOf(cellOf(item, column)));
    return terms.reduce((sum, term) => exact(sum + term, [sum, term]), 0);
  });
  // Cells are texts, among which 10 would come before 9.
  liquid.registerFilter('sort', function (list: unknown, column?: string) {
    const isAmount = (item: unknown) => /^[-+−(]?\p{Sc}?[\d.,'’\s]+[\p{Sc}%)]?$/u.test(String(cellOf(item, column)));
    if (!Array.isArray(list) || !list.every(isAmount)) return builtIn.sort?.call(this, list, column);
    return list.toSorted((a, b) => numberOf(cellOf(a, column)) - numberOf(cellOf(b, column)));
  });
}

/** Liquid takes a misspelt column for an empty one, and its filters with an expression compare cells as texts. */
function guardColumns(liquid: Liquid): void {
  for (const name of BY_COLUMN) {
    const filter = liquid.filters[name] as Filter;
    liquid.registerFilter(name, function (list: unknown, ...args: unknown[]) {
      const [column] = args;
      if (Array.isArray(list) && list.length && list.every((item) => cellOf(item, column) === undefined))
        throw new Error(`no row has a column ${quote(String(column))}`);
      return filter.call(this, list, ...args);
    });
  }
  for (const name of Object.keys(liquid.filters)) if (name.endsWith('_exp')) delete liquid.filters[name];
}

/** Liquid takes 03.04.2025 for the 4th of March and 20250331 for seconds, and moves a day with no time zone to the evening before. */
function registerDate(liquid: Liquid, builtIn: Filters): void {
  liquid.registerFilter('date', function (value: unknown, format?: string, ...rest: unknown[]) {
    const text = String(value);
    if (/^(now|today|\d{9,10})$/.test(text)) return builtIn.date?.call(this, value, format, ...rest);
    const [, day, time = '00:00', zone] = ISO_DATE.exec(text) ?? [];
    if (!day || Number.isNaN(Date.parse(text)) || !new Date(day).toISOString().startsWith(day))
      throw new Error(`${excerpt(text)} is not a date like 2025-03-31`);
    if (zone) return builtIn.date?.call(this, text, format, ...rest);
    return builtIn.date?.call(this, `${day}T${time}Z`, format, 0);
  });
}

export function registerFilters(liquid: Liquid): void {
  const builtIn = { ...liquid.filters } as Filters;
  registerSums(liquid, builtIn);
  guardColumns(liquid);
  registerDate(liquid, builtIn);
}
