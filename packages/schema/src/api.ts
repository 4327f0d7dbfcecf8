import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Task } from './task.ts';

/** Every error that the API gives, with its HTTP status. */
export const PROBLEMS = {
  malformed_body: 400,
  invalid_request: 400,
  invalid_param: 400,
  unknown_desktop: 400,
  analysis_failed: 400,
  unauthorized: 401,
  read_only: 403,
  not_allowed: 403,
  foreign_origin: 403,
  foreign_host: 403,
  not_found: 404,
  name_taken: 409,
  version_conflict: 409,
  already_decided: 409,
  would_lose_edits: 409,
  idempotency_conflict: 409,
  ambiguous_desktop: 409,
  desktop_busy: 409,
  in_use: 409,
  tool_failed: 409,
  mark_failed: 409,
  too_large: 413,
  upgrade_required: 426,
  queue_full: 429,
  rate_limited: 429,
  too_many_subscribers: 429,
  internal: 500,
  unavailable: 503,
  disk_full: 507,
} as const;
export type ProblemCode = keyof typeof PROBLEMS;

export const Problem = z
  .object({
    status: z.int(),
    title: z.string(),
    code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]),
    detail: z.string().describe('Names the field or id at fault'),
  })
  .describe('What went wrong')
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof Problem>;

export const PageQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
  cursor: z.coerce.number().int().min(0).optional().describe('The `next` of the page before'),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const Page = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('The `cursor` of the next page, if any') });
export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const Health = z
  .object({
    status: z.enum(['ok', 'down']),
    down: z
      .partialRecord(z.enum(['redis', 'desktop', 'disk', 'database']), z.string())
      .optional()
      .describe('Each part that is down, and why'),
  })
  .meta({ id: 'Health' });
export type Health = z.infer<typeof Health>;

export const Access = z.enum(['full', 'read', 'run']);
export type Access = z.infer<typeof Access>;

export const About = z
  .object({
    version: z.string(),
    desktop: z.string(),
    access: Access.describe("What the caller's token allows"),
    tasks: z
      .array(Task.pick({ id: true, name: true, params: true }))
      .optional()
      .describe('With the access `run`: the tasks that the token may start'),
  })
  .meta({ id: 'About' });
export type About = z.infer<typeof About>;
