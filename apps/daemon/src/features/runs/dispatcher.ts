import { createHash, randomUUID } from 'node:crypto';
import { planSteps } from '@reprise/engine/replay/plan';
import { paramFault } from '@reprise/engine/replay/typing-faults';
import { LIMITS, type Run, type RunOptions, type RunRequest, type Task } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { Producer } from '../../queue/producer.ts';
import { canonicalJson } from '../../system/canonical-json.ts';
import type { Disk } from '../../system/disk.ts';
import type { Fleet } from '../desktops/fleet.ts';
import { pendingStep } from './steps.ts';
import type { RunStore } from './store.ts';

interface Dependencies {
  runs: RunStore;
  fleet: Fleet;
  connection: FleetConnection;
  producer: Producer;
  disk: Disk;
  queueTimeoutMs: number;
}

/** Gives every parameter of the task its value or its default, and separates the secret ones from the rest. */
function bindParams(task: Task, given: Record<string, string>) {
  const declared = new Map(Object.entries(task.params ?? {}));
  const refuse = (detail: string) => new ApiError('invalid_param', detail);
  const unknown = Object.keys(given).find((name) => !declared.has(name));
  if (unknown !== undefined) {
    throw refuse(
      `params.${unknown}: the task has no such parameter; it has ${[...declared.keys()].join(', ') || 'none'}`,
    );
  }
  const values = [...declared].map(([name, param]): [string, string] => {
    const value = Object.hasOwn(given, name) ? given[name] : param.default;
    if (value === undefined) throw refuse(`params.${name}: the task needs this parameter`);
    return [name, value];
  });
  const fault = paramFault(task, Object.fromEntries(values));
  if (fault) throw refuse(fault);
  const only = (secret: boolean) => values.filter(([name]) => Boolean(declared.get(name)?.secret) === secret);
  return { params: Object.fromEntries(only(false)), secrets: only(true) };
}

function plannedSteps(task: Task, options: RunOptions) {
  const steps = planSteps(task, options).map(pendingStep);
  if (steps.length) return steps;
  throw new ApiError(
    'invalid_request',
    `from, to: no step of the task lies between ${options.from ?? 1} and ${options.to ?? 'its end'}`,
  );
}

/**
 * A hash of what a request asks for, by which a reused idempotency key is noticed. It is stored, so secrets stay out.
 */
function fingerprintOf(task: Task, { params = {}, desktop, pool, from, to, dryRun }: RunRequest): string {
  const nonSecret = Object.entries(params).filter(([name]) => !task.params?.[name]?.secret);
  const asked = [Object.fromEntries(nonSecret), desktop, pool, from, to, dryRun];
  return createHash('sha256').update(canonicalJson(asked)).digest('base64url');
}

/** Accepts runs. Once a run is stored in SQLite, it is either done or ends with a reason, whatever happens to Redis. */
export class Dispatcher {
  constructor(private readonly deps: Dependencies) {}

  submit(task: Task, request: RunRequest, idempotencyKey?: string): Run {
    const { runs, fleet, connection, producer, disk } = this.deps;
    const { params: given = {}, desktop, pool, queueTimeoutMs = this.deps.queueTimeoutMs, ...options } = request;
    const fingerprint = idempotencyKey && fingerprintOf(task, request);
    const earlier = idempotencyKey && runs.findByIdempotencyKey(task.id, idempotencyKey);
    if (earlier && earlier.fingerprint === fingerprint) return runs.get(earlier.id);
    if (earlier) {
      throw new ApiError(
        'idempotency_conflict',
        `The Idempotency-Key "${idempotencyKey}" belongs to the run ${earlier.id}, which has other params, other steps or another desktop`,
      );
    }

    const { params, secrets } = bindParams(task, given);
    const steps = plannedSteps(task, options);
    const destination = fleet.queueFor({ desktop, pool });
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
    });
    // If the ticket does not reach Redis, the watchdog adds another.
    if (connection.up) producer.add(destination.queue).catch(() => {});
    return run;
  }
}
