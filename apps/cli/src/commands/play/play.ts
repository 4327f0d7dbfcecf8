import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { toJunit } from '@reprise/daemon/features/reports/junit';
import { connect } from '../../connection.ts';
import { note, printable, printJson } from '../../terminal/output.ts';
import { ask } from '../../terminal/prompt.ts';
import { runSummary, stepHeader } from '../../terminal/views.ts';
import type { PlayContext } from './context.ts';
import { liveTable } from './live-table.ts';
import { askForParams, givenParams, type PlayOptions, requestOf } from './options.ts';
import { TaskRunner } from './runner.ts';

async function paramsOf({ task, options, connection }: PlayContext): Promise<Record<string, string>> {
  const given = givenParams(task, options, connection.env);
  return { ...given, ...(await askForParams(task, Object.keys(given))) };
}

async function playOnce(context: PlayContext): Promise<boolean> {
  const { options, runner, played } = context;
  const started = await runner.start(
    { ...requestOf(options), params: await paramsOf(context) },
    options.idempotencyKey,
  );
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
  const request = { ...requestOf(options), params: await paramsOf(context) };
  const { planSteps } = await import('@reprise/engine/replay/plan');
  const steps = planSteps(task, options);
  const [first, last] = [options.from ?? 1, steps.at(-1)?.order];
  if (!last) throw new Error(`The task has no step between ${first} and ${options.to ?? 'its end'}`);
  for (let [from, to] = [first, first]; from <= last; from = ++to) {
    const next = printable(steps[from - first]?.description ?? '');
    const answer = (await ask(`Next: ${from}. ${next} [Enter does it, c does the rest, q quits] `))
      ?.trim()
      .toLowerCase();
    if (answer === undefined || (answer && answer !== 'c') || runner.stopped) return false;
    if (answer === 'c') to = last;
    const outputs = Object.assign({}, ...played.map(({ run }) => run.outputs));
    const started = await runner.start({ ...request, from, to, outputs });
    const run = await runner.follow(started, options.json ? undefined : liveTable({ details: true }));
    played.push({ run, name: `${task.name} (from step ${from})` });
    if (!options.json && (run.status !== 'passed' || to === last)) console.log(runSummary(run));
    if (run.status !== 'passed') return false;
  }
  return true;
}

/**
 * Writes the file before the run too, so that a path that cannot be written is reported while nothing has been done.
 */
function prepareFile(file: string, content: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

export async function play(name: string, options: PlayOptions): Promise<void> {
  if (!options.each && (options.resume || options.restart || options.bail)) {
    throw new Error('--resume, --retry-failed, --restart and --bail go with --each');
  }
  const connection = connect();
  const task = await connection.client.tasks.get(name);
  if (options.junit) prepareFile(options.junit, toJunit([]));
  if (options.report) prepareFile(options.report, '');
  const context: PlayContext = {
    connection,
    task,
    options,
    runner: new TaskRunner(connection.client, task),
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
  if (options.junit) writeFileSync(options.junit, toJunit(context.played));
  if (options.report) await (await import('./report.ts')).writeReport(context, options.report);
  if (options.json) printJson(playMode === playOnce ? (runs[0] ?? null) : runs);
  process.exitCode = complete && runs.every(({ status }) => status === 'passed') ? 0 : 1;
}
