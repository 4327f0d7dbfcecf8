import { type Client, RefusedError } from '@reprise/client';
import type { AnalyzedTask, AnalyzeRequest, Evolution, Into, Task, TaskPreview } from '@reprise/schema';
import { connect } from '../connection.ts';
import { addAssignment } from '../terminal/arguments.ts';
import { note, printJson, shellQuoted, warn } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';
import { describeReview } from '../terminal/review.ts';
import { describeDiff, describeTask, describeUsage } from '../terminal/views.ts';

export interface AnalyzeOptions {
  name?: string;
  description?: string;
  success?: string;
  param?: Record<string, string>;
  each?: string;
  into?: string;
  from?: string;
  to?: string;
  point?: boolean;
  restore?: number[];
  evolution?: Evolution;
  claude: boolean;
  yes?: boolean;
  replace?: boolean;
  json?: boolean;
}

type Request = Omit<AnalyzeRequest, 'save'>;

const isRefusal = (error: unknown, ...codes: string[]): error is RefusedError =>
  error instanceof RefusedError && codes.includes(error.code ?? '');

function printAnalysis(task: TaskPreview | AnalyzedTask, { json }: AnalyzeOptions): void {
  const { warnings, skipped, usage, changes } = task.analysis;
  const print = json ? console.error : console.log;
  if (changes) print(`\nWhat Claude changed\n${describeDiff(changes)}`);
  print(`\n${describeTask(task)}\n`);
  const review = describeReview(task.analysis);
  if (review) print(review);
  if (skipped) note(skipped);
  if (usage) note(describeUsage(usage));
  for (const warning of warnings) warn(warning);
}

/** Saves the preview itself, because a second analysis might give other steps than those that the person approved. */
async function save(client: Client, preview: TaskPreview, into?: Into): Promise<Task> {
  const reason = into ? `Mended at step ${into.from}` : 'Analyzed again';
  // With the version, an edit that was made during the review is not saved over.
  const version = preview.analysis.replaces?.version;
  if (preview.id) return client.tasks.update(preview.id, { ...preview, version }, { reason });
  return client.tasks.create(preview, { reason: 'Analyzed' }).catch(async (error: unknown) => {
    const name = isRefusal(error, 'name_taken') && (await ask(`${error.message}. Another name: `))?.trim();
    if (!name) throw error;
    return save(client, { ...preview, name });
  });
}

/** Shows the task and asks whether to save it. Resolves with `undefined` if the person says no. */
async function review(
  client: Client,
  recordingId: string,
  request: Request,
  options: AnalyzeOptions,
): Promise<Task | undefined> {
  const givenOrAsk = async (given: string | undefined, question: string) =>
    given ?? ((await ask(question))?.trim() || undefined);
  const words = request.into
    ? {}
    : {
        description: await givenOrAsk(options.description, 'What does the task do? '),
        successCriteria: await givenOrAsk(options.success, 'How can one tell that it worked? '),
      };

  let current: Request = { ...request, ...words };
  let task = await client.recordings.preview(recordingId, current);
  printAnalysis(task, options);
  for (;;) {
    const { losses, loops, each, dropped } = task.analysis;
    const losesEdits = losses !== undefined && !options.replace;
    const question = losesEdits ? 'Save it, and lose those edits? [y/N' : 'Save it? [Y/n';
    const more = [
      ', or NAME=VALUE to make a typed value a parameter',
      loops?.length && each === undefined ? ', "each" to do every row' : '',
      dropped?.some(({ restored }) => !restored) ? ', +N to put a gesture back' : '',
    ];
    const typed = await ask(`${question}${more.join('')}] `);
    const reply = typed?.trim() ? typed : losesEdits ? 'n' : 'y';
    if (/^\s*(y|yes)\s*$/i.test(reply)) return save(client, task, request.into);
    if (/^\s*no?\s*$/i.test(reply)) return undefined;
    const next = amended(current, reply, task);
    if (!next) continue;
    try {
      task = await client.recordings.preview(recordingId, next);
      current = next;
      printAnalysis(task, options);
    } catch (error) {
      if (!isRefusal(error, 'analysis_failed', 'invalid_request')) throw error;
      warn(error.message);
    }
  }
}

/** The request with what the reply asks for, if it asks for anything. */
function amended(request: Request, reply: string, { analysis }: TaskPreview): Request | undefined {
  const frame = /^\s*\+(\d+)\s*$/.exec(reply)?.[1];
  if (frame) return { ...request, restore: [...(request.restore ?? []), Number(frame)] };
  const loop = /^\s*each(?:\s+(.*\S))?\s*$/i.exec(reply);
  if (loop) return { ...request, each: loop[1] ?? analysis.loops?.[0]?.each };
  return reply.indexOf('=') < 1 ? undefined : { ...request, params: addAssignment(reply, request.params) };
}

export function intoOf({ into, from, to, point }: AnalyzeOptions): Into | undefined {
  if (into === undefined && (from ?? to ?? point) === undefined) return undefined;
  if (into === undefined || from === undefined)
    throw new Error('To mend a task, give both --into TASK and --from STEP');
  return { task: into, from, to, only: point ? 'target' : undefined };
}

export async function makeTask(client: Client, recordingId: string, options: AnalyzeOptions): Promise<void> {
  const { name, description, success: successCriteria, param: params, evolution, claude, each, restore } = options;
  const request = {
    name,
    description,
    successCriteria,
    params,
    evolution,
    each,
    restore,
    into: intoOf(options),
    claude: claude ? undefined : false,
  };
  const saveAtOnce = async () => {
    const saved = await client.recordings
      .analyze(recordingId, { ...request, replace: options.replace ?? false })
      .catch((error: unknown) => {
        throw isRefusal(error, 'would_lose_edits') ? new Error(`${error.message}: --name or --replace`) : error;
      });
    printAnalysis(saved, options);
    return saved;
  };
  let task: Task | undefined;
  try {
    task = await (options.yes ? saveAtOnce() : review(client, recordingId, request, options));
  } finally {
    if (!task) note(`No task was saved. The recording is kept: reprise analyze ${recordingId}`);
  }
  if (task) note(`Saved as version ${task.version}. Run it with: reprise play ${shellQuoted(task.name)}`);
  if (task && options.json) printJson(task);
}

export async function analyze(wanted: string | undefined, options: AnalyzeOptions): Promise<void> {
  const { client } = connect();
  const recordings = await client.recordings.listAll();
  const recording = recordings.find(({ id, name }) => wanted === undefined || wanted === id || wanted === name);
  if (!recording) throw new Error(wanted ? `There is no recording "${wanted}"` : 'There are no recordings yet');
  if (wanted && recording.status === 'recording') await client.recordings.stop(recording.id);
  await makeTask(client, recording.id, options);
}
