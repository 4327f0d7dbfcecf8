import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { toJunit } from '@reprise/daemon/features/reports/junit';
import type { Task } from '@reprise/schema';
import { Client, taskPath } from '../../connection.ts';
import { note, plain, printJson } from '../../terminal/output.ts';
import { ask } from '../../terminal/prompt.ts';
import { runSummary, stepHeader } from '../../terminal/views.ts';
import type { Session } from './context.ts';
import { liveTable } from './live-table.ts';
import { askForParams, givenParams, type PlayOptions, requestOf } from './options.ts';
import { Player } from './player.ts';

async function paramsOf({ task, options, client }: Session): Promise<Record<string, string>> {
  const given = givenParams(task, options, client.env);
  return { ...given, ...(await askForParams(task, Object.keys(given))) };
}

async function playOnce(session: Session): Promise<boolean> {
  const { options, player, played } = session;
  const started = await player.start(
    { ...requestOf(options), params: await paramsOf(session) },
    options.idempotencyKey,
  );
  if (!options.json) console.log(stepHeader());
  const run = await player.follow(started, options.json ? undefined : liveTable({ details: options.dryRun }));
  played.push({ run });
  if (!options.json) console.log(runSummary(run));
  return true;
}

/** Each step is a run of its own, which is handed what the earlier ones have read. */
async function playByStep(session: Session): Promise<boolean> {
  const { task, options, player, played } = session;
  const request = { ...requestOf(options), params: await paramsOf(session) };
  const { planSteps } = await import('@reprise/engine/replay/plan');
  const steps = planSteps(task, options);
  const [first, last] = [options.from ?? 1, steps.at(-1)?.order];
  if (!last) throw new Error(`The task has no step between ${first} and ${options.to ?? 'its end'}`);
  for (let [from, to] = [first, first]; from <= last; from = ++to) {
    const next = plain(steps[from - first]?.description ?? '');
    const answer = (await ask(`Next: ${from}. ${next} [Enter does it, c does the rest, q quits] `))
      ?.trim()
      .toLowerCase();
    if (answer === undefined || (answer && answer !== 'c') || player.stopped) return false;
    if (answer === 'c') to = last;
    const outputs = Object.assign({}, ...played.map(({ run }) => run.outputs));
    const started = await player.start({ ...request, from, to, outputs });
    const run = await player.follow(started, options.json ? undefined : liveTable({ details: true }));
    played.push({ run, name: `${task.name} (from step ${from})` });
    if (!options.json && (run.status !== 'passed' || to === last)) console.log(runSummary(run));
    if (run.status !== 'passed') return false;
  }
  return true;
}

/** A file that cannot be written is better found before the run than after it. */
function prepareFile(file: string, content: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

export async function play(name: string, options: PlayOptions): Promise<void> {
  if (!options.each && (options.resume || options.restart || options.bail)) {
    throw new Error('--resume, --retry-failed, --restart and --bail go with --each');
  }
  const client = new Client();
  const task = await client.get<Task>(taskPath(name));
  if (options.junit) prepareFile(options.junit, toJunit([]));
  if (options.report) prepareFile(options.report, '');
  const session: Session = { client, task, options, player: new Player(client, task), played: [] };
  const way = options.each ? (await import('./each.ts')).playEach : options.step ? playByStep : playOnce;
  const complete = await way(session).catch((error: Error) => {
    if (!session.player.begun) throw error;
    for (const line of error.message.split('\n')) note(line);
    return false;
  });

  const runs = session.played.map(({ run }) => run);
  if (options.junit) writeFileSync(options.junit, toJunit(session.played));
  if (options.report) await (await import('./report.ts')).writeReport(session, options.report);
  if (options.json) printJson(way === playOnce ? (runs[0] ?? null) : runs);
  process.exitCode = complete && runs.every(({ status }) => status === 'passed') ? 0 : 1;
}
