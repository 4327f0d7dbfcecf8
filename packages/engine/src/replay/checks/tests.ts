// The tests of a subject's text.
import { type Check, TEXT_TESTS, type Value } from '@reprise/schema';
import { Failure, messageOf } from '../../failure.ts';
import { yesIf } from '../../observation.ts';
import { includesContent, sameContent } from '../../text/compare.ts';
import { fillPattern } from '../../text/embed.ts';
import { textOf } from '../../text/liquid.ts';
import { numberOf } from '../../text/liquid-filters.ts';
import { excerpt } from '../../text/quote.ts';
import type { CheckCall, CheckResult } from './check.ts';

export const hasTextTests = (check: Check): boolean => TEXT_TESTS.some((name) => check[name] !== undefined);

function boundOf({ run, written }: CheckCall, test: 'above' | 'below'): number | undefined {
  const bound = written[test];
  if (bound === undefined) return undefined;
  const value = run.scope.evaluate(bound);
  try {
    return numberOf(value);
  } catch (error) {
    throw new Failure('invalid_value', `${test}: ${messageOf(error)}`);
  }
}

function passesWordTests({ run, check: { contains, equals }, written: { matches } }: CheckCall, value: Value): boolean {
  const text = textOf(value);
  // In a list, A1 is no part of A10.
  const holds = (part: string) =>
    Array.isArray(value) ? value.some((it) => sameContent(textOf(it), part)) : includesContent(text, part);
  const isEqual = (other: string) =>
    sameContent(text, other) || (typeof value === 'number' && other.trim() !== '' && Number(other) === value);
  return (
    (contains === undefined || holds(contains)) &&
    (equals === undefined || isEqual(equals)) &&
    (matches === undefined || new RegExp(fillPattern(matches, run.scope), 'mu').test(text))
  );
}

/** `holder` begins a sentence, as "it holds" does. A text that is no number is neither above nor below one. */
export function testValue(call: CheckCall, value: Value, holder: string): Pick<CheckResult, 'answer' | 'saw'> {
  const saw = `${holder} ${excerpt(textOf(value))}`;
  const [above, below] = [boundOf(call, 'above'), boundOf(call, 'below')];
  if (!passesWordTests(call, value)) return { answer: 'no', saw };
  if (above === undefined && below === undefined) return { answer: 'yes', saw };
  try {
    const number = numberOf(value);
    return { answer: yesIf(number > (above ?? -Infinity) && number < (below ?? Infinity)), saw };
  } catch (error) {
    return { answer: 'unknown', saw: messageOf(error) };
  }
}
