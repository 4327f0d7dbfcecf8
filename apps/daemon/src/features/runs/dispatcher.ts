import { createHash, randomUUID } from 'node:crypto';
import { planFinally, planSteps } from '@reprise/engine/replay/plan';
import { paramFault } from '@reprise/engine/replay/typing-faults';
import { placeholderFaults } from '@reprise/engine/replay/values/placeholders';
import { LIMITS, numberOfStep, type Run, type RunOptions, type RunRequest, type Task } from '@reprise/schema';
import type { Caller } from '../../http/guard.ts';
import { ApiError } from '../../http/problems.ts';
import { isolatedQueue } from '../../protocol/fleet.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { Producer } from '../../queue/producer.ts';
import { canonicalJson } from '../../system/canonical-json.ts';
import type { Disk } from '../../system/disk.ts';
import type { Fleet } from '../desktops/fleet.ts';
import { resolveCalls, secretsOfCalls } from '../tasks/calls.ts';
import type { JobSources } from './job.ts';
import { pendingStep } from './steps.ts';
import type { RunStore } from './store.ts';

interface Dependencies extends JobSources {
  runs: RunStore;
  fleet: Fleet;
  connection: FleetConnection;
  producer: Producer;
  disk: Disk;
  queueTimeoutMs: number;
}

/** Gives every parameter of the task its value or its default, and separates the secret ones from the rest. */
function bindParams({ secrets, uploads }: JobSources, task: Task, given: Record<string, string>) {
  const declared = new Map(Object.entries(task.params ?? {}));
  const refuse = (detail: string) => new ApiError('invalid_param', detail);
  const unknown = Object.keys(given).find((name) => !declared.has(name));
  if (unknown !== undefined) {
    throw refuse(
      `params.${unknown}: the task has no such parameter; it has ${[...declared.keys()].join(', ') || 'none'}`,
    );
  }
  const values = [...declared].map(([name, param]): [string, string] => {
    const value = Object.hasOwn(given, name) ? given[name] : param.from ? secrets.open(param.from) : param.default;
    if (value === undefined) throw refuse(`params.${name}: the task needs this parameter`);
    if (param.file && !uploads.find(value))
      throw refuse(`params.${name}: it takes the id that POST /files gives, and no stored file has this one`);
    return [name, value];
  });
  const fault = paramFault(task, Object.fromEntries(values));
  if (fault) throw refuse(fault);
  const only = (secret: boolean) => values.filter(([name]) => Boolean(declared.get(name)?.secret) === secret);
  // A stored secret is resolved again when the run is granted, so no copy of it waits in the queue.
  return {
    params: Object.fromEntries(only(false)),
    secrets: only(true).filter(([name]) => Object.hasOwn(given, name)),
  };
}

/** Fixes the versions of the called tasks, and refuses now what would stop the run halfway. */
function bindCalls({ tasks, secrets }: JobSources, task: Task) {
  const called = resolveCalls(task, (name) => tasks.find(name));
  for (const name of secretsOfCalls(task, called)) secrets.open(name);
  for (const it of [task, ...Object.values(called)]) {
    const fault = placeholderFaults(it).find(({ stopsRuns }) => stopsRuns);
    if (fault)
      throw new ApiError('invalid_request', `Step ${numberOfStep(fault.path)} of "${it.name}": ${fault.message}`);
  }
  const versions = Object.entries(called).map(([name, { id, version }]) => [name, { id, version }] as const);
  return versions.length ? Object.fromEntries(versions) : null;
}

function plannedSteps(task: Task, options: RunOptions) {
  const steps = planSteps(task, options);
  if (options.round && steps[0]?.step.action !== 'each')
    throw new ApiError('invalid_request', `round: step ${options.from ?? 1}, at which the run starts, is no each`);
  if (steps.length) return [...steps, ...planFinally(task, options)].map(pendingStep);
  throw new ApiError(
    'invalid_request',
    `from, to: no step of the task lies between ${options.from ?? 1} and ${options.to ?? 'its end'}`,
  );
}

/**
 * A hash of what a request asks for, by which a reused idempotency key is noticed. It is stored, so secrets stay out.
 */
function fingerprintOf(
  task: Task,
  { params = {}, desktop, pool, from, to, dryRun, round, isolated }: RunRequest,
): string {
  // A file that is sent again has another id.
  const nonSecret = Object.entries(params).filter(
    ([name]) => !task.params?.[name]?.secret && !task.params?.[name]?.file,
  );
  // The later fields are left out unless they are set, so that a key from before they existed still fits its request.
  const asked = [
    Object.fromEntries(nonSecret),
    desktop,
    pool,
    from,
    to,
    dryRun,
    ...(round || isolated ? [round, isolated] : []),
  ];
  return createHash('sha256').update(canonicalJson(asked)).digest('base64url');
}

/** Accepts runs. Once a run is stored in SQLite, it is either done or ends with a reason, whatever happens to Redis. */
export class Dispatcher {
  constructor(private readonly deps: Dependencies) {}

  submit(task: Task, request: RunRequest, givenKey?: string, caller?: Caller | null): Run {
    // Each narrow token has keys of its own, so that none can get another's run.
    const idempotencyKey = givenKey && (caller?.access === 'run' ? `${caller.name}\n${givenKey}` : givenKey);
    const { runs, fleet, connection, producer, disk } = this.deps;
    const { params: given = {}, desktop, pool, queueTimeoutMs = this.deps.queueTimeoutMs, ...options } = request;
    const fingerprint = idempotencyKey && fingerprintOf(task, request);
    const earlier = idempotencyKey && runs.findByIdempotencyKey(task.id, idempotencyKey);
    if (earlier && earlier.fingerprint === fingerprint) return runs.get(earlier.id);
    if (earlier) {
      throw new ApiError(
        'idempotency_conflict',
        `The Idempotency-Key "${givenKey}" belongs to the run ${earlier.id}, which has other params, other steps or another desktop`,
      );
    }

    const { params, secrets } = bindParams(this.deps, task, given);
    const called = bindCalls(this.deps, task);
    const steps = plannedSteps(task, options);
    const destination = fleet.queueFor({ desktop, pool });
    if (options.isolated) destination.queue = isolatedQueue(destination.queue);
    disk.requireRoom();
    if (runs.queuedCount >= LIMITS.queuedRuns) {
      throw new ApiError('queue_full', `${LIMITS.queuedRuns} runs are queued already, which is the limit`);
    }
    const id = randomUUID();
    const run = runs.add({
      id,
      taskId: task.id,
      taskName: task.name,
      taskVersion: task.version,
      ...destination,
      expiresAt: Date.now() + Math.round(queueTimeoutMs),
      idempotencyKey,
      fingerprint,
      params,
      secrets: secrets.length ? connection.key.seal(id, Object.fromEntries(secrets)) : null,
      options,
      steps,
      called,
      startedBy: caller?.name,
    });
    for (const [name, id] of Object.entries(params))
      if (task.params?.[name]?.file) this.deps.uploads.markUsed(id).catch(() => {});
    // If the ticket does not reach Redis, the watchdog adds another.
    if (connection.up) producer.add(destination.queue).catch(() => {});
    return run;
  }
}
