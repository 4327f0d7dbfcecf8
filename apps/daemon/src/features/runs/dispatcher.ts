import { createHash, randomUUID } from 'node:crypto';
import { planSteps } from '@reprise/engine/replay/plan';
import { paramFault } from '@reprise/engine/replay/typing-faults';
import { LIMITS, type Run, type RunOptions, type RunRequest, type Task } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import type { Bus } from '../../queue/fleet-connection.ts';
import type { Producer } from '../../queue/producer.ts';
import type { Disk } from '../../system/disk.ts';
import type { Fleet } from '../desktops/fleet.ts';
import { canonical } from '../tasks/draft.ts';
import { pendingStep } from './steps.ts';
import type { RunStore } from './store.ts';

interface Parts {
  runs: RunStore;
  fleet: Fleet;
  bus: Bus;
  producer: Producer;
  disk: Disk;
  queueTimeoutMs: number;
}

/** Every parameter of the task with its value, the secret ones apart. */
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

function plan(task: Task, options: RunOptions) {
  const steps = planSteps(task, options).map(pendingStep);
  if (steps.length) return steps;
  throw new ApiError(
    'invalid_request',
    `from, to: no step of the task lies between ${options.from ?? 1} and ${options.to ?? 'its end'}`,
  );
}

/** Accepts runs. Once one is in SQLite it will be done or will say why not, whatever happens to Redis. */
export class Dispatcher {
  constructor(private readonly parts: Parts) {}

  submit(task: Task, request: RunRequest, idempotencyKey?: string): Run {
    const { runs, fleet, bus, producer, disk } = this.parts;
    const { params: given = {}, desktop, pool, queueTimeoutMs = this.parts.queueTimeoutMs, ...options } = request;
    const open = Object.entries(given).filter(([name]) => !task.params?.[name]?.secret);
    const asked = [Object.fromEntries(open), desktop, pool, options.from, options.to, options.dryRun];
    const fingerprint = idempotencyKey && createHash('sha256').update(canonical(asked)).digest('base64url');
    const earlier = idempotencyKey && runs.withKey(task.id, idempotencyKey);
    if (earlier && earlier.fingerprint === fingerprint) return runs.get(earlier.id);
    if (earlier) {
      throw new ApiError(
        'idempotency_conflict',
        `The Idempotency-Key "${idempotencyKey}" belongs to the run ${earlier.id}, which has other params, other steps or another desktop`,
      );
    }

    const { params, secrets } = bindParams(task, given);
    const steps = plan(task, options);
    const place = fleet.placeFor({ desktop, pool });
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
      ...place,
      expiresAt: Date.now() + Math.round(queueTimeoutMs),
      idempotencyKey,
      fingerprint,
      params,
      secrets: secrets.length ? bus.key.seal(id, Object.fromEntries(secrets)) : null,
      options,
      steps,
    });
    // The watchdog makes up for a ticket that does not get there.
    if (bus.up) producer.add(place.queue).catch(() => {});
    return run;
  }
}
