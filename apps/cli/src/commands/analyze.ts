import type { AnalyzedTask, Evolution, Recording, Task, TaskPreview } from '@reprise/schema';
import { Client, Refusal, taskPath } from '../connection.ts';
import { assignment } from '../terminal/arguments.ts';
import { note, printJson, quoted, warn } from '../terminal/output.ts';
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
  json?: boolean;
}

const isRefusal = (error: unknown, ...codes: string[]): error is Refusal =>
  error instanceof Refusal && codes.includes(error.code ?? '');

function present(task: TaskPreview | AnalyzedTask, { json }: AnalyzeOptions): void {
  const { warnings, skipped, usage, changes } = task.analysis;
  const print = json ? console.error : console.log;
  if (changes) print(`\nWhat Claude changed\n${describeDiff(changes)}`);
  print(`\n${describeTask(task)}\n`);
  if (skipped) note(skipped);
  if (usage) note(describeUsage(usage));
  for (const warning of warnings) warn(warning);
}

/** Saves the very steps that were shown. */
async function save(client: Client, preview: TaskPreview): Promise<Task> {
  if (preview.id) return client.json('PUT', `${taskPath(preview.id)}?reason=Analyzed+again`, { body: preview });
  return client.post<Task>('/tasks?reason=Analyzed', preview).catch(async (error: unknown) => {
    const name = isRefusal(error, 'name_taken') && (await ask(`${error.message}. Another name: `))?.trim();
    if (!name) throw error;
    return save(client, { ...preview, name });
  });
}

async function review(
  client: Client,
  path: string,
  request: object,
  options: AnalyzeOptions,
): Promise<Task | undefined> {
  const answer = async (given: string | undefined, question: string) =>
    given ?? ((await ask(question))?.trim() || undefined);
  const description = await answer(options.description, 'What does the task do? ');
  const successCriteria = await answer(options.success, 'How can one tell that it worked? ');
  const preview = (params?: Record<string, string>) =>
    client.post<TaskPreview>(path, { ...request, description, successCriteria, params, save: false });

  let params = options.param;
  let task = await preview(params);
  for (present(task, options); ; ) {
    const reply = (await ask('Save it? [Y/n, or NAME=VALUE to make a typed value a parameter] ')) ?? '';
    if (/^\s*(y|yes|)\s*$/i.test(reply)) return save(client, task);
    if (/^\s*no?\s*$/i.test(reply)) return undefined;
    if (reply.indexOf('=') < 1) continue;
    try {
      task = await preview(assignment(reply, params));
      params = assignment(reply, params);
      present(task, options);
    } catch (error) {
      if (!isRefusal(error, 'analysis_failed', 'invalid_request')) throw error;
      warn(error.message);
    }
  }
}

export async function makeTask(client: Client, recordingId: string, options: AnalyzeOptions): Promise<void> {
  const { name, description, success: successCriteria, param: params, evolution, claude } = options;
  const path = `/recordings/${recordingId}/analyze`;
  const request = { name, description, successCriteria, params, evolution, claude: claude ? undefined : false };
  const saveAtOnce = async () => {
    const saved = await client.post<AnalyzedTask>(path, request);
    present(saved, options);
    return saved;
  };
  let task: Task | undefined;
  try {
    task = await (options.yes ? saveAtOnce() : review(client, path, request, options));
  } finally {
    if (!task) note(`No task was saved. The recording is kept: reprise analyze ${recordingId}`);
  }
  if (task) note(`Saved as version ${task.version}. Run it with: reprise play ${quoted(task.name)}`);
  if (task && options.json) printJson(task);
}

export async function analyze(wanted: string | undefined, options: AnalyzeOptions): Promise<void> {
  const client = new Client();
  const recordings = await client.all<Recording>('/recordings');
  const recording = recordings.find(({ id, name }) => wanted === undefined || wanted === id || wanted === name);
  if (!recording) throw new Error(wanted ? `There is no recording "${wanted}"` : 'There are no recordings yet');
  if (wanted && recording.status === 'recording') await client.post(`/recordings/${recording.id}/stop`);
  await makeTask(client, recording.id, options);
}
