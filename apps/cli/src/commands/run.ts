// Runs task files. They go through a daemon of this command's own, which lasts as long as it does.
import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Client } from '@reprise/client';
import { createClient } from '@reprise/client/node';
import { loadEnvironment } from '@reprise/daemon/config/environment';
import { readSettings } from '@reprise/daemon/config/settings';
import { startDaemon } from '@reprise/daemon/daemon';
import type { NotStarted } from '@reprise/daemon/features/reports/junit';
import { createLog } from '@reprise/daemon/system/log';
import { messageOf } from '@reprise/engine/failure';
import { failedStepOf, LIMITS, type Run, type TaskDraft, tasksCalledBy } from '@reprise/schema';
import { checkCollection } from '../task-files/check.ts';
import { allTasksOf, type Collection, collectTaskFiles } from '../task-files/collection.ts';
import { secretsFor } from '../task-files/secrets.ts';
import { counted, duration, note, paintStatus, printable, printJson, warn } from '../terminal/output.ts';
import { runSummary, stepDetails, stepRow } from '../terminal/views.ts';
import { filesAmong, withUploads } from './play/files.ts';
import { askForParams, givenParams } from './play/options.ts';
import { prepareResults, type ResultOptions, writeResults } from './play/results.ts';
import { TaskRunner } from './play/runner.ts';

interface RunOptions extends ResultOptions {
  param?: Record<string, string>;
  jobs?: number;
  timeout?: number;
  json?: boolean;
}

interface Job {
  task: TaskDraft;
  params: Record<string, string>;
}

/** These would tie the private daemon to the user's own, or to a fleet. */
const NOT_INHERITED = /^REPRISE_(HOST|READ_TOKEN|REDIS_URL|REDIS_CA|FLEET_KEY|POOLS|DESKTOP|RUN_DAYS|RECORDING_DAYS)$/;

async function withPrivateDaemon<T>(
  env: NodeJS.ProcessEnv,
  jobs: number | undefined,
  work: (client: Client) => Promise<T>,
): Promise<T> {
  const [home, token] = [await mkdtemp(join(tmpdir(), 'reprise-')), randomBytes(32).toString('hex')];
  try {
    const settings = readSettings({
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_INHERITED.test(name))),
      ...(jobs && { REPRISE_ISOLATED_RUNS: String(jobs) }),
      REPRISE_HOME: home,
      REPRISE_PORT: '0',
      REPRISE_TOKEN: token,
      REPRISE_QUEUE_TIMEOUT_S: String(LIMITS.queueTimeoutMs / 1000),
    });
    const daemon = await startDaemon(
      settings,
      createLog(env.REPRISE_LOG_LEVEL ? settings.REPRISE_LOG_LEVEL : 'error'),
      'none',
    );
    return await work(createClient({ url: daemon.url, token })).finally(daemon.stop);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

/** A task of a folder that another one calls is a part of that one, and is not run by itself. */
async function jobsOf(collection: Collection, { param = {} }: RunOptions, env: NodeJS.ProcessEnv): Promise<Job[]> {
  const called = new Set(allTasksOf(collection).flatMap(tasksCalledBy));
  const tasks = collection.given
    .filter(({ isNamed, shared }) => isNamed || !called.has(shared.task.name))
    .map(({ shared }) => shared.task);
  const unknown = Object.keys(param).find((name) => !tasks.some(({ params = {} }) => Object.hasOwn(params, name)));
  if (unknown) throw new Error(`None of the tasks has a parameter ${unknown}`);
  const jobs: Job[] = [];
  for (const task of tasks) {
    const own = Object.fromEntries(Object.entries(param).filter(([name]) => Object.hasOwn(task.params ?? {}, name)));
    const given = givenParams(task, { param: own }, env);
    const params = { ...given, ...(await askForParams(task, Object.keys(given))) };
    await filesAmong(task, params);
    jobs.push({ task, params });
  }
  return jobs;
}

function printResult(run: Run): void {
  console.log(
    `${paintStatus(run.status, run.status.padEnd(11))} ${duration(run.durationMs).padStart(7)}  ${printable(run.taskName)}`,
  );
  const failed = failedStepOf(run.steps);
  const details = [
    ...(failed ? [stepRow(failed), ...stepDetails(failed)] : []),
    ...runSummary(run).split('\n').slice(0, -1),
  ];
  for (const line of details) console.log(`    ${line}`);
}

export async function runFiles(paths: string[], options: RunOptions): Promise<never> {
  const env = loadEnvironment();
  const collection = await collectTaskFiles(paths);
  const { faults, warnings } = checkCollection(collection);
  if (faults.length) throw new Error(faults.join('\n'));
  for (const warning of warnings) warn(warning);
  const jobs = await jobsOf(collection, options, env);
  const secrets = secretsFor(jobs, allTasksOf(collection), env);
  prepareResults(options);

  const runs = await withPrivateDaemon(env, options.jobs, async (client) => {
    for (const { shared } of [...collection.called, ...collection.given])
      await client.tasks.import(shared, { replace: true });
    for (const [name, value] of secrets) await client.secrets.set(name, value);
    const runner = new TaskRunner(client);
    const started: Run[] = [];
    const notStarted: NotStarted[] = [];
    const stepTimeoutMs = options.timeout && Math.ceil(options.timeout * 1000);
    for (const { task, params } of jobs) {
      try {
        const request = { isolated: true, stepTimeoutMs, params: await withUploads(client, task, params) };
        started.push(await runner.start(task.name, request));
      } catch (error) {
        const reason = messageOf(error);
        // Exit code 2 says that nothing was done, which is no longer so once a run has been started.
        if (!started.length) throw new Error(`${task.name}: ${reason}`);
        note(`${task.name} was not started: ${reason}`);
        notStarted.push({ name: task.name, reason });
      }
    }
    const ended: Run[] = [];
    for (const run of started) {
      if (runner.stopped) await Promise.all(started.slice(ended.length).map(({ id }) => client.runs.cancel(id)));
      ended.push(await runner.follow(run, undefined, { explainsWait: false }));
      if (!options.json) printResult(ended.at(-1) as Run);
    }
    await writeResults(
      client,
      ended.map((run) => ({ run })),
      options,
      notStarted,
    );
    return ended;
  });

  const passed = runs.filter(({ status }) => status === 'passed').length;
  if (options.json) printJson(runs);
  else console.log(`${passed} of ${counted(jobs.length, 'task')} passed.`);
  await new Promise((flushed) => process.stdout.write('', flushed));
  process.exit(passed === jobs.length ? 0 : 1);
}
