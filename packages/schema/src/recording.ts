import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { ParamName } from './param-name.ts';
import { Evolution, Task, TaskDraft, TaskName } from './task.ts';
import { Usage } from './usage.ts';

export const RecordingRequest = z
  .strictObject({
    name: TaskName.optional(),
    from: z
      .enum(['anyone', 'agents'])
      .optional()
      .describe("`agents` records only own pointers, and none of the person's input"),
    terminalPids: z
      .array(z.int().min(1))
      .max(100)
      .optional()
      .describe(
        'The processes of the terminal that will stop the recording; the way back to it is left out, and the recording ends with the first one listed',
      ),
  })
  .meta({ id: 'RecordingRequest' });
export type RecordingRequest = z.infer<typeof RecordingRequest>;

export const Recording = z
  .object({
    id: z.string(),
    name: z.string().nullable(),
    status: z.enum(['recording', 'stopped', 'interrupted']),
    paused: z.boolean().optional().describe('It goes on, but takes no input until it is resumed'),
    frameCount: z.int().describe('The frames that are on disk'),
    warnings: z.array(z.string()),
    error: z.string().nullable().describe('What interrupted it'),
    createdAt: z.iso.datetime(),
    endedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Recording' });
export type Recording = z.infer<typeof Recording>;

export { MARK_KEYS } from './mark-keys.ts';

export const MarkKind = z
  .enum(['expect', 'read', 'point', 'pause', 'resume'])
  .describe(
    '`expect` and `read` make a step of what is under the pointer. `point` names that control for `into.only`, without a click. No input is recorded from `pause` to `resume`',
  );
export type MarkKind = z.infer<typeof MarkKind>;

export const MarkRequest = z
  .strictObject({
    kind: MarkKind,
    as: ParamName.optional().describe('With `read`: the name of the output. By default it is named after its label'),
    text: z
      .string()
      .min(1)
      .max(LIMITS.textLength)
      .optional()
      .describe('With `expect`: a text that the active window shows, in place of what is under the pointer'),
    delayMs: z.int().min(0).max(20_000).optional().describe('Time for the person to move the pointer there first'),
  })
  .meta({ id: 'MarkRequest' });
export type MarkRequest = z.infer<typeof MarkRequest>;

export const Mark = z
  .object({
    kind: MarkKind,
    description: z.string().describe('What was understood, as the sign on the screen says it'),
  })
  .meta({ id: 'Mark' });
export type Mark = z.infer<typeof Mark>;

const StepNumber = z
  .union([z.int().min(1), z.string().regex(/^(finally\.)?[1-9]\d*(\.(else\.|fallback\.)?[1-9]\d*)*$/)])
  .describe('As a person counts: `3`, or for a step inside another `"2.1"`, `"2.else.1"` or `"finally.1"`');

export const Into = z
  .strictObject({
    task: z.string().min(1).max(LIMITS.nameLength).describe('Its name or id'),
    from: StepNumber.describe('The first step to replace. One more than the last step appends'),
    to: StepNumber.optional().describe('The last step to replace. Without it, the recording goes in before `from`'),
    only: z
      .literal('target')
      .optional()
      .describe(
        'Step `from` stays, and gets as its target the control of the last `point` mark, or else of the last click',
      ),
    version: z.int().optional().describe('The version that the numbers refer to. Any other is a conflict'),
  })
  .meta({ id: 'Into' });
export type Into = z.infer<typeof Into>;

export const AnalyzeRequest = z
  .strictObject({
    name: TaskName.optional(),
    description: z.string().max(LIMITS.textLength).optional().describe('An empty one removes that of the earlier task'),
    successCriteria: z.string().max(LIMITS.textLength).optional(),
    params: z
      .record(ParamName, z.string().min(1).max(LIMITS.paramLength))
      .optional()
      .describe(
        'Typed values to turn into parameters, by name. A task that is analyzed again also keeps those that it has',
      ),
    dropParams: z
      .array(ParamName)
      .max(LIMITS.params)
      .optional()
      .describe('Parameters of the earlier task that are to be plain text again'),
    keepLiteral: z
      .array(z.int())
      .max(LIMITS.steps)
      .optional()
      .describe('Frames whose typed text no parameter may change: the `frames` of an entry of `analysis.places`'),
    each: z
      .string()
      .min(1)
      .max(LIMITS.paramLength)
      .nullable()
      .optional()
      .describe(
        'The text of a cell in the row that was worked on. That work is then done for every row of its table. A task that is analyzed again keeps its loop, unless this is null',
      ),
    restore: z
      .array(z.int())
      .max(LIMITS.steps)
      .optional()
      .describe('Frames to put back as steps: the `frames` of entries of `analysis.dropped`'),
    into: Into.optional().describe('Mends that task, as a new version, instead of making one'),
    evolution: Evolution.optional(),
    claude: z.boolean().optional().describe('On when there is a key'),
    replace: z.boolean().optional().describe('`false` refuses to save a version that has `analysis.losses`'),
    save: z.boolean().default(true).describe('`false` gives a preview'),
  })
  .meta({ id: 'AnalyzeRequest' });
export type AnalyzeRequest = z.infer<typeof AnalyzeRequest>;

const numbered = { step: z.string().describe('Its number as a person counts, such as `3` or `2.1`') };
const Frames = z.array(z.int());

/** What a person should look at before a task is saved. */
const review = {
  loops: z
    .array(
      z.object({
        each: z.string().describe('The text of the row. Send it as `each`'),
        columns: z.array(z.string()).describe("The table's headers"),
        rows: z.int().describe('How many rows the table showed'),
        window: z.string().describe("The title of the table's window"),
      }),
    )
    .optional()
    .describe('The rows that the recording worked on, each an offer to do the same for every row'),
  each: z.string().optional().describe('The row that the loop was made from'),
  dropped: z
    .array(
      z.object({
        frames: Frames.describe('Send them in `restore` to put it back'),
        description: z.string(),
        reason: z.string(),
        restored: z.boolean().optional().describe('It was put back by this request'),
      }),
    )
    .optional()
    .describe('The gestures that the rules leave out'),
  weak: z
    .array(z.object({ ...numbered, reason: z.string() }))
    .optional()
    .describe('The steps that a run cannot check, or find surely'),
  outcome: z
    .array(z.object({ ...numbered, description: z.string() }))
    .optional()
    .describe('The checks that were learned from what the demonstration achieved'),
  places: z
    .array(
      z.object({
        param: z.string(),
        ...numbered,
        field: z.string().describe('Such as `text`, `name`, `near`, `title` or `appears`'),
        template: z.string().describe('The whole text, with its placeholders'),
        frames: Frames.optional(),
      }),
    )
    .optional()
    .describe('Every place that a parameter will change. A secret has the name of its field in its `description`'),
  values: z
    .record(z.string(), z.string())
    .optional()
    .describe('The recorded value of each parameter, also of those that were kept from the earlier task'),
  replaces: z
    .object({ id: z.string(), name: z.string(), version: z.int() })
    .optional()
    .describe('The task of which this is, or would be, the next version'),
  nameTaken: z.boolean().optional().describe('Another task has this name, so saving under it is refused'),
};

export const Analysis = z
  .object({
    warnings: z.array(z.string()),
    ...review,
    losses: z.array(z.string()).optional().describe('The edits and parameters of the earlier task that this one lacks'),
    skipped: z.string().optional().describe('Why Claude was not asked'),
    usage: Usage.optional(),
    changes: z.string().optional().describe('What Claude changed: a unified diff against the task that the rules made'),
  })
  .meta({ id: 'Analysis' });
export type Analysis = z.infer<typeof Analysis>;

export const AnalyzedTask = Task.extend({ analysis: Analysis }).meta({ id: 'AnalyzedTask' });
export type AnalyzedTask = z.infer<typeof AnalyzedTask>;

export const TaskPreview = TaskDraft.extend({
  id: z.string().optional().describe('The task of an earlier analysis, which this one would replace'),
  recordingId: z.string(),
  analysis: Analysis,
})
  .describe('Save it as it is with `POST /tasks` or, if it has an `id`, with `PUT`')
  .meta({ id: 'TaskPreview' });
export type TaskPreview = z.infer<typeof TaskPreview>;
