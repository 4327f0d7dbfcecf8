// Says what zod found in a user's words.
import type { z } from 'zod';

type Issue = z.core.$ZodIssue;

/** How zod's own messages begin. Any other was written in a schema, and is kept. */
const ZOD_MESSAGE =
  /^(Invalid (input|option|string|key|discriminator|ISO|URL|UUID|number)|Too (small|big)|Unrecognized key)/;

const KINDS: Record<string, string> = {
  string: 'a text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of fields',
  record: 'a set of fields',
  null: 'empty',
};

const UNITS: Record<string, string> = { string: 'characters', array: 'items' };

const oneOf = (values: readonly unknown[]): string =>
  `must be ${values.length > 1 ? 'one of ' : ''}${values.map(String).join(', ')}`;

function bound(origin: string, side: 'least' | 'most', limit: number | bigint, inclusive = true): string {
  const unit = UNITS[origin];
  if (unit) return side === 'least' && limit === 1 ? 'must not be empty' : `must have at ${side} ${limit} ${unit}`;
  return `must be ${inclusive ? `at ${side}` : side === 'least' ? 'above' : 'below'} ${limit}`;
}

function unionPredicate(issue: z.core.$ZodIssueInvalidUnion): string {
  if ('options' in issue && issue.options?.length) return oneOf(issue.options);
  const firsts = issue.errors.flatMap((issues) => issues.slice(0, 1));
  // A choice that got past the kind of the value is the one that was meant.
  const meant = firsts.find(({ code, path }) => code !== 'invalid_type' || path.length);
  if (meant) return meant.path.length ? `has a part that ${predicateOf(meant)}` : predicateOf(meant);
  const kinds = firsts.flatMap((it) => (it.code === 'invalid_type' ? (KINDS[it.expected] ?? []) : []));
  return kinds.length ? `must be ${[...new Set(kinds)].join(' or ')}` : 'is not valid';
}

function predicateOf(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      // An issue does not carry its input, so only the message tells that there was none.
      if (issue.message.endsWith('received undefined')) return 'is missing';
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'too_small':
      return bound(issue.origin, 'least', issue.minimum, issue.inclusive);
    case 'too_big':
      return bound(issue.origin, 'most', issue.maximum, issue.inclusive);
    case 'invalid_value':
      return oneOf(issue.values);
    case 'unrecognized_keys':
      return `has no field ${issue.keys.map((key) => `"${key}"`).join(' or ')}`;
    case 'invalid_union':
      return unionPredicate(issue);
    case 'invalid_format':
      if (issue.format === 'datetime') return 'must be a time such as 2026-01-31T09:00:00Z';
      return issue.format === 'regex' ? `must match ${issue.pattern}` : `is not a valid ${issue.format}`;
    default:
      return 'is not valid';
  }
}

export function plainWordsFor(issue: Issue): { predicate: string } | { message: string } {
  if (issue.code === 'invalid_key' && issue.issues[0]) return plainWordsFor(issue.issues[0]);
  const isZods = issue.code !== 'custom' && ZOD_MESSAGE.test(issue.message);
  return isZods ? { predicate: predicateOf(issue) } : { message: issue.message };
}
