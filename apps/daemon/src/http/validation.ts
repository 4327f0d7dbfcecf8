import { numberOfStep } from '@reprise/schema';
import { z } from 'zod';
import { plainWordsFor } from './plain-words.ts';

const MOST_ISSUES_SHOWN = 5;
const LISTS_OF_STEPS = new Set<PropertyKey>(['steps', 'finally', 'else', 'fallback']);

/** Gives a prefix such as "line 7: " for a place in a body. */
export type LineOf = (path: PropertyKey[]) => string;

/** It has either a `predicate`, which goes on from the field's name as in "is missing", or a `message` of its own. */
export interface Fault {
  path: PropertyKey[];
  predicate?: string;
  message?: string;
}

/** How much of the path leads to a step. */
function lengthToStep(path: PropertyKey[]): number {
  let end = path[0] === 'task' ? 1 : 0;
  const start = end;
  while (LISTS_OF_STEPS.has(path[end] ?? '') && typeof path[end + 1] === 'number') end += 2;
  return end > start ? end : 0;
}

/** A fault in a step is told by the step's number from 1. Its line and its path, for programs, follow in brackets. */
export function explainFault({ path, predicate, message }: Fault, lineOf: LineOf = () => ''): string {
  const length = lengthToStep(path);
  const field = z.core.toDotPath(path.slice(length)).slice(0, 200);
  const words = (
    predicate ? `${field || (length ? 'it' : 'The body')} ${predicate}` : `${field && `${field}: `}${message}`
  ).slice(0, 500);
  if (!length) return `${lineOf(path)}${words}`;
  const number = numberOfStep(path.slice(path[0] === 'task' ? 1 : 0, length) as (string | number)[]);
  return `Step ${number}: ${words} (${lineOf(path)}${z.core.toDotPath(path).slice(0, 300)})`;
}

/** One message for zod's issues: each with its field, and with its line in the source if `lineOf` knows that. */
export function explainIssues(issues: z.core.$ZodIssue[], lineOf: LineOf = () => ''): string {
  const lines = issues.slice(0, MOST_ISSUES_SHOWN).map((issue) => {
    const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    return explainFault({ path: issue.path, ...plainWordsFor(issue) }, (path) => lineOf([...path, ...unknownKey]));
  });
  if (issues.length > MOST_ISSUES_SHOWN) lines.push(`and ${issues.length - MOST_ISSUES_SHOWN} more`);
  return lines.join('; ');
}

/** For a message that follows a file's name, where a reader looks for the line first. */
export const withLinesFirst = (detail: string): string =>
  detail.replace(/(^|; )(Step .*?) \((line \d+: )/g, '$1$3$2 (');
