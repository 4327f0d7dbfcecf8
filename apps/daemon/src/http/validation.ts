import { z } from 'zod';

const SHOWN = 5;

type Issue = z.core.$ZodIssue;

/** Each fault with the field that has it, and its place in the source if that is known. */
export function explainIssues(issues: Issue[], placeOf: (path: PropertyKey[]) => string = () => ''): string {
  const lines = issues.slice(0, SHOWN).map((issue) => {
    const unknown = issue.code === 'unrecognized_keys';
    const path = unknown ? [...issue.path, issue.keys[0] ?? ''] : issue.path;
    const message = (issue.code === 'invalid_key' && issue.issues[0]?.message) || issue.message;
    const field = z.core.toDotPath(issue.path);
    return `${placeOf(path)}${field && `${field}: `}${message}`.slice(0, 500);
  });
  if (issues.length > SHOWN) lines.push(`and ${issues.length - SHOWN} more`);
  return lines.join('; ');
}
