import { type Client, RefusedError } from '@reprise/client';
import type { AnalyzedTask, AnalyzeRequest, Evolution, Task, TaskPreview } from '@reprise/schema';
import { connect } from '../connection.ts';
import { addAssignment } from '../terminal/arguments.ts';
import { note, printJson, shellQuoted, warn } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';
import { describeDiff, describeTask, describeUsage } from '../terminal/views.ts';

export interface AnalyzeOptions {
  name?: string;
  description?: string;
  success?: string;
  param?: Record<string, string>;
  evolution?: Evolution;
  claude: boolean;
  yes?: boolean;
  replace?: boolean;
  json?: boolean;
}

const isRefusal = (error: unknown, ...codes: string[]): error is RefusedError =>
  error instanceof RefusedError && codes.includes(error.code ?? '');

function printAnalysis(task: TaskPreview | AnalyzedTask, { json }: AnalyzeOptions): void {
  const { warnings, skipped, usage, changes } = task.analysis;
  const print = json ? console.error : console.log;
  if (changes) print(`\nWhat Claude changed\n${describeDiff(changes)}`);
  print(`\n${describeTask(task)}\n`);
  if (skipped) note(skipped);
  if (usage) note(describeUsage(usage));
  for (const warning of warnings) warn(warning);
}

/** Saves the preview itself, because a second analysis might give other steps than those that the person approved. */
async function save(client: Client, preview: TaskPreview): Promise<Task> {
  if (preview.id) return client.tasks.update(preview.id, preview, { reason: 'Analyzed again' });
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
  request: Omit<AnalyzeRequest, 'save'>,
  options: AnalyzeOptions,
): Promise<Task | undefined> {
  const givenOrAsk = async (given: string | undefined, question: string) =>
    given ?? ((await ask(question))?.trim() || undefined);
  const description = await givenOrAsk(options.description, 'What does the task do? ');
  const successCriteria = await givenOrAsk(options.success, 'How can one tell that it worked? ');
  const preview = (params?: Record<string, string>) =>
    client.recordings.preview(recordingId, { ...request, description, successCriteria, params });

  let params = options.param;
  let task = await preview(params);
  printAnalysis(task, options);
  for (;;) {
    const losesEdits = task.analysis.losses !== undefined && !options.replace;
    const question = losesEdits ? 'Save it, and lose those edits? [y/N' : 'Save it? [Y/n';
    const typed = await ask(`${question}, or NAME=VALUE to make a typed value a parameter] `);
    const reply = typed?.trim() ? typed : losesEdits ? 'n' : 'y';
    if (/^\s*(y|yes)\s*$/i.test(reply)) return save(client, task);
    if (/^\s*no?\s*$/i.test(reply)) return undefined;
    if (reply.indexOf('=') < 1) continue;
    try {
      task = await preview(addAssignment(reply, params));
      params = addAssignment(reply, params);
      printAnalysis(task, options);
    } catch (error) {
      if (!isRefusal(error, 'analysis_failed', 'invalid_request')) throw error;
      warn(error.message);
    }
  }
}

export async function makeTask(client: Client, recordingId: string, options: AnalyzeOptions): Promise<void> {
  const { name, description, success: successCriteria, param: params, evolution, claude } = options;
  const request = { name, description, successCriteria, params, evolution, claude: claude ? undefined : false };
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
