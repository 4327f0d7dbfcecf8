import { type Client, RefusedError } from '@reprise/client';
import { connect } from '../../connection.ts';
import { note, printable, printJson } from '../../terminal/output.ts';
import { ask } from '../../terminal/prompt.ts';
import { listSteps, runSummary, stepHeader } from '../../terminal/views.ts';
import type { PlayContext, PlayedTask } from './context.ts';
import { withUploads } from './files.ts';
import { liveTable } from './live-table.ts';
import { askForParams, givenParams, type PlayOptions, requestOf } from './options.ts';
import { prepareResults, writeResults } from './results.ts';
import { TaskRunner } from './runner.ts';

async function wholeRequestOf({ task, options, connection: { client, env } }: PlayContext) {
  const given = givenParams(task, options, env);
  const params = await withUploads(client, task, { ...given, ...(await askForParams(task, Object.keys(given))) });
  const outputs = options.outputs ? (await client.runs.get(options.outputs)).outputs : undefined;
  return { ...requestOf(options), params, outputs };
}

async function playOnce(context: PlayContext): Promise<boolean> {
  const { task, options, runner, played } = context;
  const started = await runner.start(task.id, await wholeRequestOf(context), options.idempotencyKey);
  if (!options.json) console.log(stepHeader());
  const run = await runner.follow(started, options.json ? undefined : liveTable({ details: options.dryRun }));
  played.push({ run });
  if (!options.json) console.log(runSummary(run));
  return true;
}

/**
 * Asks before each step, and does it as a run of its own, which is given the outputs of the earlier ones.
 * Resolves with whether the last step was reached.
 */
async function playByStep(context: PlayContext): Promise<boolean> {
  const { task, options, runner, played } = context;
  const request = await wholeRequestOf(context);
  const { planSteps } = await import('@reprise/engine/replay/plan');
  const steps = planSteps(task, options);
  const [first, last] = [options.from ?? 1, steps.at(-1)?.order];
  if (!last) throw new Error(`The task has no step between ${first} and ${options.to ?? 'its end'}`);
  for (let [from, to] = [first, first]; from <= last; from = ++to) {
    const next = printable(steps[from - first]?.description ?? '');
    const step = steps[from - first]?.step;
    // A step that holds others is done whole, so those are shown first.
    if (step && 'steps' in step) console.error(listSteps([step], from).join('\n'));
    const answer = (await ask(`Next: ${from}. ${next} [Enter does it, c does the rest, q quits] `))
      ?.trim()
      .toLowerCase();
    if (answer === undefined || (answer && answer !== 'c') || runner.stopped) return false;
    if (answer === 'c') to = last;
    const outputs = Object.assign({}, request.outputs, ...played.map(({ run }) => run.outputs));
    const started = await runner.start(task.id, {
      ...request,
      from,
      to,
      outputs,
      round: from === first ? request.round : undefined,
    });
    const run = await runner.follow(started, options.json ? undefined : liveTable({ details: true }));
    played.push({ run, name: `${task.name} (from step ${from})` });
    if (!options.json && (run.status !== 'passed' || to === last)) console.log(runSummary(run));
    if (run.status !== 'passed') return false;
  }
  return true;
}

/** A narrow token may not read a task, but is told the parameters of those that it may run. */
async function findTask(client: Client, name: string): Promise<PlayedTask> {
  try {
    return await client.tasks.get(name);
  } catch (error) {
    if (!(error instanceof RefusedError && error.code === 'not_allowed')) throw error;
    const { tasks = [] } = await client.daemon.about();
    const task = tasks.find((it) => it.id === name || it.name === name.normalize());
    if (!task)
      throw new Error(`This token may not run "${name}". It may run: ${tasks.map((it) => it.name).join(', ')}`);
    return { ...task, steps: [] };
  }
}

export async function play(name: string, options: PlayOptions): Promise<void> {
  if (!options.each && (options.resume || options.restart || options.bail)) {
    throw new Error('--resume, --retry-failed, --restart and --bail go with --each');
  }
  const connection = connect();
  const task = await findTask(connection.client, name);
  prepareResults(options);
  const context: PlayContext = {
    connection,
    task,
    options,
    runner: new TaskRunner(connection.client),
    played: [],
  };
  const playMode = options.each ? (await import('./each.ts')).playEach : options.step ? playByStep : playOnce;
  const complete = await playMode(context).catch((error: Error) => {
    // A thrown error gives exit code 2, which tells the caller that nothing was done on the desktop.
    if (!context.runner.hasStartedRun) throw error;
    for (const line of error.message.split('\n')) note(line);
    return false;
  });

  const runs = context.played.map(({ run }) => run);
  const allPassed = runs.every(({ status }) => status === 'passed');
  const rest = allPassed && !complete ? [{ name: task.name, reason: 'The command ended before all was done' }] : [];
  const isWritten = await writeResults(connection.client, context.played, options, rest).then(
    () => true,
    (error: Error) => note(error.message),
  );
  if (options.json) printJson(playMode === playOnce ? (runs[0] ?? null) : runs);
  process.exitCode = complete && isWritten && allPassed ? 0 : 1;
}
