import { z } from 'zod';
import { RunError } from './errors.ts';
import { Box } from './geometry.ts';
import { LIMITS } from './limits.ts';
import { Usage } from './usage.ts';
import { Value } from './value.ts';

export const LocatorName = z.enum(['cdp', 'atspi', 'ocr', 'image', 'claude', 'coordinate']);
export type LocatorName = z.infer<typeof LocatorName>;

export const Confidence = z.enum(['high', 'medium', 'low']);
export type Confidence = z.infer<typeof Confidence>;

/** How a success was seen, from the weakest kind to the strongest. */
export const Proof = z.enum(['none', 'screen', 'claude', 'window', 'state', 'script', 'file', 'http', 'sql']);
export type Proof = z.infer<typeof Proof>;

const Values = z.record(z.string(), z.string().max(LIMITS.paramLength));

/** How to replay. */
export const RunOptions = z.strictObject({
  stepTimeoutMs: z.int().min(1).max(LIMITS.stepTimeoutMs).default(30_000).describe('Retries included'),
  verify: z.boolean().default(true).describe('`false` drops the state and Claude checks'),
  confidence: z.number().min(0).max(1).default(0.85).describe('The least score of an image match'),
  evolve: z.boolean().default(true).describe('`false`: UI steps only, and the task is not changed'),
  locators: z.array(LocatorName).min(1).default(LocatorName.options),
  pointer: z.enum(['shared', 'own']).default('shared'),
  maxCostUsd: z.number().min(0).optional().describe('The most to spend on Claude; REPRISE_CLAUDE_RUN_USD by default'),
  from: z.int().min(1).optional().describe('The first step to do, from 1'),
  to: z.int().min(1).optional().describe('The last step to do'),
  round: z.int().min(1).optional().describe('Where step `from` is an `each`: the first item of its list to do, from 1'),
  outputs: z.record(z.string(), Value).optional().describe('What the steps before `from` gave'),
  isolated: z.boolean().optional().describe('On a throw-away virtual desktop, beside other such runs'),
  dryRun: z.boolean().default(false).describe('Show what the next step would act on, and send nothing'),
});
export type RunOptions = z.infer<typeof RunOptions>;

export const RunRequest = RunOptions.extend({
  params: Values.optional(),
  desktop: z.string().min(1).max(LIMITS.nameLength).optional(),
  pool: z.string().min(1).max(LIMITS.nameLength).optional(),
  queueTimeoutMs: z
    .int()
    .min(1)
    .max(LIMITS.queueTimeoutMs)
    .optional()
    .describe('The run fails with `not_taken` if no desktop has taken it by then'),
}).meta({ id: 'RunRequest' });
export type RunRequest = z.infer<typeof RunRequest>;

/** Something that a locator saw instead of the target. */
export const Candidate = z.object({
  locator: LocatorName,
  role: z.string().optional(),
  name: z.string().optional(),
  near: z.string().optional(),
  box: Box.optional().describe('On the screen'),
  score: z.number().optional().describe('Likeness to the target, from 0 to 1'),
});
export type Candidate = z.infer<typeof Candidate>;

const StepPath = z
  .string()
  .optional()
  .describe(
    'Unique in its run: `2`; `2.1` inside an `if` or a `call`; `2.else.1`; `2[7].1` in round 7 of a loop; `finally.1`. Runs of format 1 have none',
  );

export const StepResult = z
  .object({
    stepId: z.string(),
    order: z.int().describe("From 1. A step inside another has the order of the task's own step that holds it"),
    path: StepPath,
    description: z.string(),
    status: z.enum(['pending', 'running', 'passed', 'failed', 'skipped', 'cancelled']),
    locator: z.enum([...LocatorName.options, 'script']).nullable(),
    confidence: Confidence.nullable(),
    verified: z.boolean().describe('More than a change of pixels confirmed it'),
    proof: Proof,
    durationMs: z.number().nullable(),
    log: z.array(z.string()),
    error: RunError.nullable(),
    warnings: z.array(z.string()).optional().describe('What it could not check'),
    box: Box.optional().describe('Where the target was, on the screen'),
    candidates: z.array(Candidate).optional(),
    screenshots: z
      .object({ before: z.string(), after: z.string() })
      .optional()
      .describe("Names among the run's screenshots"),
  })
  .meta({ id: 'StepResult' });
export type StepResult = z.infer<typeof StepResult>;

export const RunStatus = z.enum(['queued', 'running', 'passed', 'failed', 'cancelled', 'interrupted']);
export type RunStatus = z.infer<typeof RunStatus>;

export const Artifact = z.object({ name: z.string(), size: z.int() });
export type Artifact = z.infer<typeof Artifact>;

export const Run = z
  .object({
    id: z.string(),
    taskId: z.string(),
    taskName: z.string(),
    taskVersion: z.int(),
    desktop: z.string().nullable().describe('Null while it waits in a pool'),
    pool: z.string().nullable(),
    status: RunStatus,
    createdAt: z.iso.datetime(),
    startedAt: z.iso.datetime().nullable(),
    endedAt: z.iso.datetime().nullable(),
    durationMs: z.number().nullable(),
    params: z.record(z.string(), z.string()).describe('Without the secret ones'),
    options: RunOptions,
    steps: z.array(StepResult),
    outputs: z.record(z.string(), Value),
    artifacts: z
      .array(Artifact)
      .describe("The files that matched the task's `artifacts`, and were written during the run"),
    startedBy: z.string().nullable().describe("The token's name. The daemon's own token is called `main`"),
    proof: Proof.describe('The best evidence of success since the last input'),
    warnings: z.array(z.string()).describe('What the run could not check: the warnings of its steps'),
    costUsd: z.number().nullable(),
    usage: Usage.nullable().describe('Null if Claude was not asked'),
    error: RunError.nullable(),
  })
  .meta({ id: 'Run' });
export type Run = z.infer<typeof Run>;

const event = { seq: z.int(), runId: z.string(), at: z.iso.datetime() };
const ofStep = { ...event, stepId: z.string(), order: z.int(), path: StepPath };

export const RunEvent = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('run.queued'), ...event, taskId: z.string() }),
    z.object({ type: z.literal('run.started'), ...event, desktop: z.string() }),
    z.object({
      type: z.literal('step.started'),
      ...ofStep,
      description: z.string(),
      screenshots: StepResult.shape.screenshots,
    }),
    z.object({ type: z.literal('step.log'), ...ofStep, message: z.string() }),
    z.object({ type: z.literal('step.finished'), ...event, ...StepResult.shape }),
    z.object({ type: z.literal('run.finished'), ...event, status: RunStatus, error: RunError.nullable() }),
  ])
  .meta({ id: 'RunEvent' });
export type RunEvent = z.infer<typeof RunEvent>;
