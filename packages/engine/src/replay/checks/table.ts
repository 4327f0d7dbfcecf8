import type { CheckSubjectName } from '@reprise/schema';
import type { Progress } from '../../progress.ts';
import { appearsSubject, disappearsSubject } from './appears.ts';
import type { Check, CheckCall, CheckResult, CheckSubject } from './check.ts';
import { fileSubject } from './file.ts';
import { pageSubject } from './page.ts';
import { targetSubject } from './target.ts';
import { textSubject } from './text.ts';
import { windowSubject } from './window.ts';

/** The first subject that a check has is the one that it is about. Beside another, `window` only says where to look. */
const SUBJECTS: { [Name in CheckSubjectName]: CheckSubject<NonNullable<Check[Name]>> } = {
  file: fileSubject,
  target: targetSubject,
  text: textSubject,
  appears: appearsSubject,
  disappears: disappearsSubject,
  page: pageSubject,
  window: windowSubject,
};

function subjectOf(check: Check): [rule: CheckSubject<unknown>, value: unknown] {
  const name = (Object.keys(SUBJECTS) as CheckSubjectName[]).find((it) => check[it] !== undefined) ?? 'window';
  return [SUBJECTS[name], check[name] ?? {}];
}

export const checkWorksWhileLocked = (check: Check): boolean => subjectOf(check)[0].worksWhileLocked === true;

export const claimOf = (check: Check): string | undefined => subjectOf(check)[0].claim;

export function describeSubject(check: Check): string {
  const [rule, value] = subjectOf(check);
  return rule.describe(value);
}

export function beginCheck(call: CheckCall): (progress: Progress) => Promise<CheckResult> {
  const [rule, value] = subjectOf(call.check);
  return rule.begin(value, call);
}
