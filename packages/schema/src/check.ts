// The one shape of `expect`, `when` and `where`: a subject and tests, or `all` or `any` of checks.
import { z } from 'zod';
import { ElementState, Target, WindowRef } from './evidence.ts';
import { LIMITS } from './limits.ts';
import { template } from './template-fields.ts';
import { WrittenValue } from './value.ts';

const Template = template();
const FilledTemplate = template().min(1);
const Amount = z.union([FilledTemplate, z.number()]);

export const HttpRequest = z
  .strictObject({
    url: FilledTemplate,
    method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']).optional().describe('Only a GET is ever asked twice'),
    headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'this is no name of a header'), Template).optional(),
    body: WrittenValue.optional().describe('A text, or a list or an object, which is sent as JSON'),
  })
  .meta({ id: 'HttpRequest' });
export type HttpRequest = z.infer<typeof HttpRequest>;

export const SqlQuery = z
  .strictObject({
    database: FilledTemplate.describe('`sqlite:PATH` or `postgres://…`. It is only read'),
    query: z
      .string()
      .min(1)
      .max(LIMITS.textLength)
      .describe('With `?` (SQLite) or `$1` (PostgreSQL) for each of `args`'),
    args: z
      .array(z.union([Template, z.number()]))
      .max(1000)
      .optional(),
  })
  .meta({ id: 'SqlQuery' });
export type SqlQuery = z.infer<typeof SqlQuery>;

/** What can be read as well as checked. */
export const readSubjects = {
  target: Target.optional().describe('This element is there'),
  window: WindowRef.optional().describe('This window is open; with `text` or `target`, where to look'),
  file: FilledTemplate.optional().describe('This file or folder exists'),
  value: Template.optional().describe('A text, usually a placeholder'),
  http: HttpRequest.optional().describe("The answer's body. A status outside 2xx is a failure"),
  sql: SqlQuery.optional().describe('The first value of the first row, or as a table all rows'),
};

/** What a check can be about. */
const checkSubjects = {
  text: FilledTemplate.optional().describe('This text is on the screen, in the current window'),
  ...readSubjects,
  appears: FilledTemplate.optional().describe(
    'The last input made this line of text appear. `#` stands for a number or a time, and `*` for any words',
  ),
  disappears: FilledTemplate.optional().describe('The last input made this line of text go away'),
  page: FilledTemplate.optional().describe("The path of the browser's page, with `#` and `*` as in `appears`"),
};
export type ReadSubjectName = keyof typeof readSubjects;
export const READ_SUBJECTS = Object.keys(readSubjects) as ReadSubjectName[];
export type CheckSubjectName = keyof typeof checkSubjects;
export const CHECK_SUBJECTS = Object.keys(checkSubjects) as CheckSubjectName[];

const textTests = {
  contains: Template.optional(),
  equals: Template.optional(),
  matches: FilledTemplate.optional().describe('A regular expression. The values of its placeholders are plain text'),
  above: Amount.optional(),
  below: Amount.optional(),
};
export const TEXT_TESTS = Object.keys(textTests) as (keyof typeof textTests)[];

const SingleCheck = z.strictObject({
  ...checkSubjects,
  ...textTests,
  state: ElementState.optional().describe('With `target`'),
  changed: z.boolean().optional().describe('With `file`: it was written since the run began'),
  empty: z.boolean().optional().describe('With `file`: it has no content'),
  inTable: z
    .boolean()
    .optional()
    .describe("With `appears` or `disappears`: the cells of a page's tables count as lines"),
  tookMs: z
    .int()
    .min(0)
    .max(LIMITS.stepTimeoutMs)
    .optional()
    .describe('With `appears`: how long that took in the demonstration'),
  absent: z.boolean().optional().describe('Expect that it is not there, or does not pass the tests'),
});

export interface Check extends z.infer<typeof SingleCheck> {
  all?: Check[];
  any?: Check[];
}

const Checks: z.ZodType<Check[]> = z
  .array(z.lazy(() => Check))
  .min(1)
  .max(100);

export const checkFields = { ...SingleCheck.shape, all: Checks.optional(), any: Checks.optional() };

export const Check: z.ZodType<Check> = z.strictObject(checkFields).meta({ id: 'Check' });

/** The check, and every check inside it. */
export const walkChecks = (check: Check): Check[] => [
  check,
  ...[...(check.all ?? []), ...(check.any ?? [])].flatMap(walkChecks),
];
