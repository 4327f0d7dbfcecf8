// The tools that need the daemon: they run saved tasks, and save what an agent has done as one.

import type { ApiRoutes } from '@reprise/client';
import type { ToolName, ToolSpec } from '@reprise/engine/agent/catalogue';
import { Failure, messageOf } from '@reprise/engine/failure';
import { describeStep } from '@reprise/engine/replay/actions/table';
import {
  AnalyzeRequest,
  Into,
  LIMITS,
  MarkRequest,
  numberOfStep,
  pathOf,
  type Run,
  TaskName,
  type ToolAnswer,
  walkTask,
} from '@reprise/schema';
import { z } from 'zod';

export const TASK_TOOLS = {
  list_tasks: {
    description:
      'The saved tasks and their parameters. Look here first: a saved task runs in seconds, with no screenshots.',
    input: z.strictObject({}),
    looksOnly: true,
  },
  run_task: {
    description: 'Runs a saved task to its end. Do not run a failed one again before you have seen how far it got.',
    input: z.strictObject({
      task: z.string().min(1).max(LIMITS.nameLength).describe('Its name or id'),
      params: z.record(z.string(), z.string()).optional(),
      pointer: z.enum(['own', 'shared']).optional().describe('By default, the kind that you have'),
    }),
  },
  start_recording: {
    description: 'Records your actions from now until save_task. Start from a state that the task will meet again.',
    input: z.strictObject({}),
  },
  add_check: {
    description:
      'While recording, adds a step that checks the result: that the window shows `text`, or that the widget at x and y holds what it holds now. With `read_as`, the step gives that value as an output instead.',
    input: z.strictObject({
      text: MarkRequest.shape.text.describe('Words that the window of your last action shows'),
      x: z.number().min(0).optional(),
      y: z.number().min(0).optional(),
      read_as: MarkRequest.shape.as.describe('The name of the output'),
    }),
  },
  save_task: {
    description: 'Ends the recording, and saves it as a task that run_task can replay.',
    input: z.strictObject({
      name: TaskName.optional().describe('Needed unless you discard, or give `into`'),
      description: AnalyzeRequest.shape.description,
      success_criteria: AnalyzeRequest.shape.successCriteria,
      params: AnalyzeRequest.shape.params.describe(
        'Typed values that differ from run to run, such as {"file": "report.txt"}',
      ),
      each: z
        .string()
        .min(1)
        .max(LIMITS.paramLength)
        .optional()
        .describe('The text of a cell in the table row that you worked on. The task then does every row'),
      into: z
        .strictObject(Into.shape)
        .optional()
        .describe('Puts the recording into a saved task, in place of its steps `from` to `to`. Ask its owner first'),
      recording: z
        .string()
        .regex(/^[\w-]{1,100}$/)
        .optional()
        .describe('The id from start_recording; by default the latest'),
      replace: z
        .boolean()
        .default(false)
        .describe('Save even if edits to the task of this recording are lost. Ask its owner first'),
      discard: z.boolean().default(false).describe('Throw the recording away instead'),
    }),
  },
} satisfies Record<string, ToolSpec>;

export type TaskToolName = keyof typeof TASK_TOOLS;
type Arguments<Name extends TaskToolName> = z.infer<(typeof TASK_TOOLS)[Name]['input']>;

/** A loop may have thousands of results, and an agent needs only those that show how far it got. */
const MOST_INNER_STEPS = 30;

function progressOf({ steps, outputs }: Run): string {
  const inner = steps.filter((step) => !/^(finally\.)?\d+$/.test(pathOf(step)));
  const hidden = new Set(inner.slice(0, -MOST_INNER_STEPS).filter(({ status }) => status !== 'failed'));
  return [
    ...steps
      .filter((step) => !hidden.has(step))
      .map((step) => `\n${pathOf(step)}. ${step.status}: ${step.description}`),
    hidden.size ? `\n${hidden.size} earlier steps inside these are not listed` : '',
    Object.keys(outputs).length ? `\nOutputs so far: ${JSON.stringify(outputs).slice(0, 4000)}` : '',
  ].join('');
}

export type DesktopCall = (name: ToolName, args: unknown, signal?: AbortSignal) => Promise<ToolAnswer>;

/** Each method is the tool of the same name. They reach the daemon through its API, also from within the daemon. */
export class TaskTools {
  /** The recording that `start_recording` last started. */
  #recording?: string;

  constructor(
    private readonly api: () => ApiRoutes,
    private readonly desktop: DesktopCall,
    /** The process with which a recording ends, even if that is killed. */
    private readonly ownerPid?: number,
  ) {}

  async list_tasks() {
    const tasks = await this.api().tasks.listAll();
    return {
      tasks: tasks.map(({ id, name, description, params, lastRun }) => ({
        id,
        name,
        description,
        params,
        last_run: lastRun?.status,
      })),
    };
  }

  async run_task({ task, params, pointer }: Arguments<'run_task'>, signal?: AbortSignal) {
    const own = pointer ? pointer === 'own' : await this.#hasOwnPointer().catch(() => false);
    signal?.throwIfAborted();
    const { runs } = this.api();
    const { id } = await runs.start(task, { params, pointer: own ? 'own' : 'shared' });
    const cancel = () => void runs.cancel(id).catch(() => {});
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    const run = await runs
      .waitForEnd(id)
      .catch((error: unknown) => {
        const advice = `It may have acted, or may still: see \`reprise show ${id}\` before you run it again`;
        throw new Failure('interrupted', `How the run ${id} ended is not known. ${advice}. ${messageOf(error)}`);
      })
      .finally(() => signal?.removeEventListener('abort', cancel));
    if (run.status === 'passed')
      return {
        run: id,
        status: run.status,
        duration_ms: run.durationMs,
        proof: run.proof,
        warnings: run.warnings,
        outputs: run.outputs,
        artifacts: run.artifacts.length ? run.artifacts : undefined,
      };
    throw new Failure(
      run.error?.code ?? 'internal',
      `Run ${id} ended as ${run.status}: ${run.error?.message}${progressOf(run)}`,
    );
  }

  async start_recording() {
    const from = (await this.#hasOwnPointer()) ? 'agents' : 'anyone';
    const { id, warnings } = await this.api().recordings.start({
      from,
      terminalPids: this.ownerPid ? [this.ownerPid] : undefined,
    });
    this.#recording = id;
    if ((await this.desktop('screen_info', {})).result.recording) return { recording: id, warnings };
    await this.save_task({ discard: true, replace: false });
    throw new Failure('desktop_unavailable', 'The daemon serves another desktop than yours, so it cannot record you');
  }

  async add_check({ text, x, y, read_as: as }: Arguments<'add_check'>) {
    if (!this.#recording) throw new Failure('invalid_param', 'There is no recording. Call start_recording first');
    const isAtPoint = x !== undefined && y !== undefined;
    if (isAtPoint === (text !== undefined) || (as && !isAtPoint))
      throw new Failure('invalid_param', 'Give either text, or x and y. read_as goes with x and y');
    if (isAtPoint) await this.desktop('mouse_move', { x, y });
    const { description } = await this.api().recordings.mark(this.#recording, {
      kind: as ? 'read' : 'expect',
      as,
      text,
    });
    return { added: description };
  }

  async save_task({ recording = this.#recording, discard, name, success_criteria, ...rest }: Arguments<'save_task'>) {
    if (!recording)
      throw new Failure('invalid_param', 'There is no recording. Call start_recording, or give `recording`');
    if (!name && !discard && !rest.into) throw new Failure('invalid_param', 'name: the task needs one');
    const { recordings } = this.api();
    if ((await recordings.get(recording)).status === 'recording') await recordings.stop(recording);
    if (discard) {
      await recordings.delete(recording);
      this.#recording = undefined;
      return { discarded: recording };
    }
    const task = await recordings.analyze(recording, { name, successCriteria: success_criteria, ...rest });
    const inner = walkTask(task).flatMap(({ step, path }) =>
      path.length > 2 ? `${numberOfStep(path)}. ${describeStep(step)}` : [],
    );
    return {
      id: task.id,
      name: task.name,
      params: task.params,
      steps: task.steps.map(describeStep),
      inner_steps: inner.length ? inner : undefined,
      loops: task.analysis.each === undefined && task.analysis.loops?.length ? task.analysis.loops : undefined,
      warnings: task.analysis.warnings,
    };
  }

  /** Stops the agent's recording, because the desktop takes no run while one is going. */
  async close(): Promise<void> {
    if (this.#recording)
      await this.api()
        .recordings.stop(this.#recording)
        .catch(() => {});
  }

  async #hasOwnPointer(): Promise<boolean> {
    const { result } = await this.desktop('screen_info', {});
    return (result.virtual_pointer as { active: boolean }).active;
  }
}
