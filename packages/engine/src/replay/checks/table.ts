import type { Check, CheckSubjectName } from '@reprise/schema';
import { appearsSubject, disappearsSubject } from './appears.ts';
import type { CheckSubject } from './check.ts';
import { fileSubject } from './file.ts';
import { pageSubject } from './page.ts';
import { httpSubject, sqlSubject } from './remote.ts';
import { targetSubject } from './target.ts';
import { textSubject } from './text.ts';
import { valueSubject } from './value.ts';
import { windowSubject } from './window.ts';

/** The first subject that a check has is the one that it is about. Beside another, `window` only says where to look. */
const SUBJECTS: { [Name in CheckSubjectName]: CheckSubject<NonNullable<Check[Name]>> } = {
  file: fileSubject,
  value: valueSubject,
  http: httpSubject,
  sql: sqlSubject,
  target: targetSubject,
  text: textSubject,
  appears: appearsSubject,
  disappears: disappearsSubject,
  page: pageSubject,
  window: windowSubject,
};

export function subjectOf(check: Check): { name: CheckSubjectName; rule: CheckSubject<unknown>; value: unknown } {
  const name = (Object.keys(SUBJECTS) as CheckSubjectName[]).find((it) => check[it] !== undefined) ?? 'window';
  return { name, rule: SUBJECTS[name], value: check[name] ?? {} };
}

export function describeSubject(check: Check): string {
  const { rule, value } = subjectOf(check);
  return rule.describe(value);
}

export function isOffScreen(check: Check): boolean {
  const parts = check.all ?? check.any;
  return parts ? parts.every(isOffScreen) : subjectOf(check).rule.offScreen === true;
}
