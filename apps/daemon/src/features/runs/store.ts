import { EventEmitter } from 'node:events';
import type { OutputChange } from '@reprise/engine/replay/types';
import type { Artifact, Page, PageQuery, Run, RunError, RunStatus, StepResult, Usage } from '@reprise/schema';
import { and, asc, count, desc, eq, inArray, isNull, lt, sql } from 'drizzle-orm';
import { type Database, durableTransaction } from '../../db/database.ts';
import { belowCursor, pageOf } from '../../db/page.ts';
import { runs, tasks } from '../../db/tables.ts';
import type { OwnRuns } from '../../http/guard.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { Claim, ReportedResult } from '../../protocol/fleet.ts';
import { watchClockJumps } from '../../system/clock-jumps.ts';
import type { EventLog, NewRunEvent } from '../events/log.ts';
import { OutputJournal } from './outputs.ts';
import { applyEvent, byPath, closeStep, inOrder, isEnded } from './steps.ts';

export type RunRow = typeof runs.$inferSelect;
export type NewRun = Omit<typeof runs.$inferInsert, 'status' | 'createdAt' | 'outputs'>;

/** This is literal SQL, because SQLite does not use its partial indexes of queued runs for a bound parameter. */
const QUEUED = sql`status = 'queued'`;

const prepare = (db: Database) => {
  const withId = eq(runs.id, sql.placeholder('id'));
  const { status, worker, reported, startedBy, taskId } = runs;
  return {
    row: db.select().from(runs).where(withId).prepare(),
    state: db.select({ status, worker, reported, startedBy, taskId }).from(runs).where(withId).prepare(),
    addReports: db
      .update(runs)
      .set({
        reported: sql`${sql.placeholder('reported')}`,
        screenshotBytes: sql`${runs.screenshotBytes} + ${sql.placeholder('bytes')}`,
      })
      .where(withId)
      .prepare(),
    oldestQueuedIn: db
      .select()
      .from(runs)
      .where(and(QUEUED, eq(runs.queue, sql.placeholder('queue'))))
      .orderBy(asc(runs.serial))
      .limit(1)
      .prepare(),
    queued: db.select({ queue: runs.queue, count: count() }).from(runs).where(QUEUED).groupBy(runs.queue).prepare(),
    expired: db
      .select()
      .from(runs)
      .where(and(QUEUED, lt(runs.expiresAt, sql.placeholder('now'))))
      .orderBy(asc(runs.expiresAt))
      .prepare(),
    running: db
      .select({ id: runs.id, worker, desktop: runs.desktop, cancelling: runs.cancelling })
      .from(runs)
      .where(eq(status, 'running'))
      .prepare(),
  };
};

/**
 * Runs, and the only code that changes their status: `queued`, then `running` at most once, then an end. Each change is
 * one transaction with its events. It emits `ending` inside the last of them, and `ended` afterwards, with the worker's
 * result if there is one.
 */
export class RunStore extends EventEmitter<{ ending: [run: Run]; ended: [run: Run, result?: ReportedResult] }> {
  readonly #query: ReturnType<typeof prepare>;
  readonly #outputs: OutputJournal;
  readonly #clockJump = watchClockJumps();
  /** When each run that this process started began, by a clock that nobody sets. */
  readonly #began = new Map<string, number>();

  constructor(
    private readonly db: Database,
    private readonly events: EventLog,
  ) {
    super();
    this.#query = prepare(db);
    this.#outputs = new OutputJournal(db);
  }

  get(id: string): Run {
    return this.#toRun(this.#row(id));
  }

  stateOf(id: string): Pick<RunRow, 'status' | 'worker' | 'reported' | 'startedBy' | 'taskId'> | undefined {
    return this.#query.state.get({ id });
  }

  statusOf(id: string): RunStatus {
    return this.stateOf(id)?.status ?? notFound('run', id);
  }

  requireExists(id: string): void {
    this.statusOf(id);
  }

  hasEnded(id: string): boolean {
    return isEnded(this.statusOf(id));
  }

  requireEnded(id: string): void {
    if (!this.hasEnded(id)) throw new ApiError('in_use', `The run ${id} has not ended; cancel it first`);
  }

  paramsOf(id: string): Run['params'] {
    return this.#row(id).params;
  }

  artifactsOf(id: string): Artifact[] {
    return this.#row(id).artifacts ?? [];
  }

  /** The versions of the task and of those that it calls. */
  tasksOf(id: string): { id: string; version: number }[] {
    const { taskId, taskVersion, called } = this.#row(id);
    return [{ id: taskId, version: taskVersion }, ...Object.values(called ?? {})];
  }

  list({
    taskId,
    status,
    own,
    ...query
  }: PageQuery & { taskId?: string; status?: RunStatus; own?: OwnRuns }): Page<Run> {
    const ofToken = own && and(eq(runs.startedBy, own.name), inArray(runs.taskId, own.taskIds));
    const ofTask = taskId === undefined ? undefined : eq(runs.taskId, taskId);
    const rows = this.db
      .select()
      .from(runs)
      .where(and(ofTask, ofToken, status && eq(runs.status, status), belowCursor(runs.serial, query)))
      .orderBy(desc(runs.serial))
      .limit(query.limit + 1)
      .all();
    return pageOf(rows, query, (row) => this.#toRun(row));
  }

  findByIdempotencyKey(taskId: string, key: string): Pick<RunRow, 'id' | 'fingerprint'> | undefined {
    const wanted = and(eq(runs.taskId, taskId), eq(runs.idempotencyKey, key));
    return this.db.select({ id: runs.id, fingerprint: runs.fingerprint }).from(runs).where(wanted).get();
  }

  /** How many runs wait in each queue. */
  queued(): { queue: string; count: number }[] {
    return this.#query.queued.all();
  }

  get queuedCount(): number {
    return this.queued().reduce((sum, { count }) => sum + count, 0);
  }

  queuedOf(taskId: string): string[] {
    return this.db
      .select({ id: runs.id })
      .from(runs)
      .where(and(eq(runs.taskId, taskId), QUEUED))
      .all()
      .map(({ id }) => id);
  }

  notEnded(): string[] {
    return this.db
      .select({ id: runs.id })
      .from(runs)
      .where(isNull(runs.endedAt))
      .all()
      .map(({ id }) => id);
  }

  endedBefore(time: Date): string[] {
    return this.db
      .select({ id: runs.id })
      .from(runs)
      .where(lt(runs.endedAt, time.toISOString()))
      .all()
      .map(({ id }) => id);
  }

  oldestQueuedIn(queue: string): RunRow | undefined {
    this.#followClock();
    return this.#query.oldestQueuedIn.get({ queue });
  }

  expired(): RunRow[] {
    this.#followClock();
    return this.#query.expired.all({ now: Date.now() });
  }

  running(): Pick<RunRow, 'id' | 'worker' | 'desktop' | 'cancelling'>[] {
    return this.#query.running.all();
  }

  add(run: NewRun): Run {
    this.#followClock();
    return durableTransaction(this.db, () => {
      const values = { ...run, status: 'queued' as const, createdAt: new Date().toISOString(), outputs: {} };
      const row = this.db.insert(runs).values(values).returning().get();
      const counted = { runCount: sql`${tasks.runCount} + 1`, lastRunId: run.id };
      this.db.update(tasks).set(counted).where(eq(tasks.id, run.taskId)).run();
      this.events.append(run.id, [{ type: 'run.queued', taskId: run.taskId }]);
      return this.#toRun(row);
    });
  }

  /** Moves a queued run to `running`. It returns true at most once for a run, even if the power is cut afterwards. */
  start(id: string, { worker, desktop }: Claim): boolean {
    return durableTransaction(this.db, () => {
      const started = {
        status: 'running' as const,
        worker,
        desktop,
        startedAt: new Date().toISOString(),
        secrets: null,
      };
      const { changes } = this.db
        .update(runs)
        .set(started)
        .where(and(eq(runs.id, id), QUEUED))
        .run();
      if (!changes) return false;
      this.events.append(id, [{ type: 'run.started', desktop }]);
      this.#began.set(id, performance.now());
      return true;
    });
  }

  /** Stores the events of a worker's reports. `reported` is how many reports of the run there have been in all. */
  addReports(
    id: string,
    reported: number,
    events: NewRunEvent[],
    screenshotBytes: number,
    outputs: OutputChange[] = [],
  ): void {
    this.db.transaction(() => {
      this.#query.addReports.run({ id, reported, bytes: screenshotBytes });
      this.events.append(id, events);
      for (const change of outputs) this.#outputs.add(id, change);
    });
  }

  /** Sets the total of what Claude has cost a run. It grows after the run's end if Claude is asked for a repair. */
  setUsage(id: string, usage: Usage): void {
    this.db.update(runs).set({ usage, costUsd: usage.costUsd }).where(eq(runs.id, id)).run();
  }

  markCancelling(id: string): void {
    this.db.update(runs).set({ cancelling: true }).where(eq(runs.id, id)).run();
  }

  /** Fails a queued run that no desktop took in time. */
  expire({ id, pool, desktop, createdAt, expiresAt }: RunRow): void {
    const who = pool === null ? `The desktop "${desktop}" did not take` : `No desktop of the pool "${pool}" took`;
    const seconds = Math.round((expiresAt - Date.parse(createdAt)) / 100) / 10;
    this.end(id, 'failed', { code: 'not_taken', message: `${who} the run within ${seconds} s, so nothing was done` });
  }

  /** Does nothing to a run that has ended already. */
  end(id: string, status: RunStatus, error: RunError | null, result?: ReportedResult): void {
    const row = this.#row(id);
    if (isEnded(row.status)) return;
    const stepsSoFar = this.#stepsOf(row);
    const steps = stepsSoFar.map((step) => closeStep(step, status, error));
    const cutOff = steps.filter((_, i) => stepsSoFar[i]?.status === 'running');
    const { outputs = this.#outputs.of(id), proof = 'none', usage = null, artifacts = null } = result ?? {};
    const costUsd = usage?.costUsd ?? null;
    const ended = {
      status,
      error,
      steps,
      outputs,
      proof,
      costUsd,
      usage,
      artifacts,
      endedAt: this.#endOf(row, result !== undefined),
      secrets: null,
    };
    const run = this.#toRun({ ...row, ...ended });
    const write = () => {
      this.db.update(runs).set(ended).where(eq(runs.id, id)).run();
      this.#outputs.clear(id);
      this.emit('ending', run);
      const finished = cutOff.toReversed().map((step) => ({ type: 'step.finished' as const, ...step }));
      this.events.append(id, [...finished, { type: 'run.finished', status, error }]);
    };
    // A power cut must not bring a cancelled run back into the queue.
    if (row.status === 'queued' && status === 'cancelled') durableTransaction(this.db, write);
    else this.db.transaction(write);
    this.#began.delete(id);
    this.emit('ended', run, result);
  }

  /** Deletes a run that has ended, with its events. */
  delete(id: string): void {
    const { taskId } = this.#row(id);
    this.db.transaction(() => {
      this.db.delete(runs).where(eq(runs.id, id)).run();
      this.events.deleteOfRun(id);
      const last = this.db
        .select({ id: runs.id })
        .from(runs)
        .where(eq(runs.taskId, taskId))
        .orderBy(desc(runs.serial))
        .get();
      this.db
        .update(tasks)
        .set({ lastRunId: last?.id ?? null })
        .where(eq(tasks.id, taskId))
        .run();
      this.events.notify({ type: 'run.deleted', id, taskId });
    });
  }

  /** A queued run keeps the time that it has left when the clock is set. */
  #followClock(): void {
    const jump = this.#clockJump();
    if (jump)
      this.db
        .update(runs)
        .set({ expiresAt: sql`${runs.expiresAt} + ${jump}` })
        .where(QUEUED)
        .run();
  }

  /** A run that a crash of this daemon cut off ended with its last event, and not when the daemon came back. */
  #endOf({ id, startedAt }: RunRow, isReported: boolean): string {
    if (!startedAt) return new Date().toISOString();
    const [began, start] = [this.#began.get(id), Date.parse(startedAt)];
    if (began !== undefined) return new Date(start + performance.now() - began).toISOString();
    return new Date(Math.max(start, isReported ? Date.now() : this.events.timeOfLast(id))).toISOString();
  }

  #row(id: string): RunRow {
    return this.#query.row.get({ id }) ?? notFound('run', id);
  }

  #stepsOf(row: RunRow): StepResult[] {
    if (row.status !== 'running') return row.steps;
    const steps = byPath(row.steps);
    for (const { json } of this.events.ofRun(row.id)) applyEvent(steps, JSON.parse(json));
    return inOrder(steps);
  }

  #toRun(row: RunRow): Run {
    const { id, taskId, taskName, taskVersion, desktop, pool, status, createdAt, startedAt, endedAt } = row;
    const { params, options, proof, costUsd, usage, error, startedBy } = row;
    const outputs = status === 'running' ? this.#outputs.of(id) : row.outputs;
    const durationMs = startedAt && endedAt ? Date.parse(endedAt) - Date.parse(startedAt) : null;
    const times = { createdAt, startedAt, endedAt, durationMs };
    const steps = this.#stepsOf(row);
    const warnings = [...new Set(steps.flatMap((step) => step.warnings ?? []))];
    const results = { outputs, artifacts: row.artifacts ?? [], proof, warnings, costUsd, usage, steps };
    return {
      id,
      status,
      error,
      taskId,
      taskName,
      taskVersion,
      startedBy,
      desktop,
      pool,
      ...times,
      params,
      options,
      ...results,
    };
  }
}
