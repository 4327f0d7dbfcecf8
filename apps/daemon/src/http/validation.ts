import { z } from 'zod';

const MOST_ISSUES_SHOWN = 5;

type Issue = z.core.$ZodIssue;

/** Gives a prefix such as "line 7: " for a place in a body. */
export type LineOf = (path: PropertyKey[]) => string;

/** One message for zod's issues: each with its field, and with its line in the source if `lineOf` knows that. */
export function explainIssues(issues: Issue[], lineOf: LineOf = () => ''): string {
  const lines = issues.slice(0, MOST_ISSUES_SHOWN).map((issue) => {
    const unknown = issue.code === 'unrecognized_keys';
    const path = unknown ? [...issue.path, issue.keys[0] ?? ''] : issue.path;
    const message = (issue.code === 'invalid_key' && issue.issues[0]?.message) || issue.message;
    const field = z.core.toDotPath(issue.path);
    return `${lineOf(path)}${field && `${field}: `}${message}`.slice(0, 500);
  });
  if (issues.length > MOST_ISSUES_SHOWN) lines.push(`and ${issues.length - MOST_ISSUES_SHOWN} more`);
  return lines.join('; ');
}
