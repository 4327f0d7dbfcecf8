import type { Check } from '@reprise/schema';
import { describeState } from '../../target/target.ts';
import { quote } from '../../text/quote.ts';
import { describeSubject, subjectOf } from './table.ts';

function claimsOf(check: Check): string {
  const { state, contains, equals, matches, above, below, changed, empty } = check;
  return [
    ...Object.entries(state ?? {}).map(([name, on]) => `is ${describeState({ [name]: on })}`),
    changed !== undefined && `was ${changed ? '' : 'not '}written`,
    empty !== undefined && `is ${empty ? '' : 'not '}empty`,
    subjectOf(check).rule.claim,
    contains !== undefined && `contains ${quote(contains)}`,
    equals !== undefined && `is ${quote(equals)}`,
    matches !== undefined && `matches ${quote(matches)}`,
    above !== undefined && `is above ${above}`,
    below !== undefined && `is below ${below}`,
  ]
    .filter(Boolean)
    .join(' and ');
}

/** Whether the check is the opposite of a whole sentence, which a plain "not" cannot say. */
const isRuledOut = (check: Check): boolean => Boolean(check.absent && (check.all || check.any || claimsOf(check)));

/** What the check says, as a clause: `the "Next" link is there`. */
export function describeCheck(check: Check): string {
  if (isRuledOut(check)) return `it is not so that ${describeCheck({ ...check, absent: false })}`;
  const parts = (check.all ?? check.any)?.map((it) =>
    it.all || it.any ? `(${describeCheck(it)})` : describeCheck(it),
  );
  if (parts) return parts.join(check.all ? ', and ' : ', or ');
  return `${describeSubject(check)} ${claimsOf(check) || `is ${check.absent ? 'not ' : ''}there`}`;
}

export const describeExpectation = (check: Check): string =>
  isRuledOut(check)
    ? `Rule out that ${describeCheck({ ...check, absent: false })}`
    : `Expect that ${describeCheck(check)}`;
