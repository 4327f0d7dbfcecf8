import { randomUUID } from 'node:crypto';
import { migrateFromFormat1 } from '@reprise/engine/replay/values/placeholders';
import { warningsOf } from '@reprise/engine/replay/warnings';
import {
  FORMAT_VERSION,
  type Page,
  type PageQuery,
  type Task,
  type TaskDraft,
  type TaskSummary,
  type TaskVersion,
} from '@reprise/schema';
import { and, desc, eq, inArray, or, sql } from 'drizzle-orm';
import { type Database, durableTransaction } from '../../db/database.ts';
import { belowCursor, pageOf } from '../../db/page.ts';
import { runs, tasks, taskVersions } from '../../db/tables.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { EventLog } from '../events/log.ts';
import { completeTask } from './complete-steps.ts';
import { diffTasks } from './diff.ts';
import { draftOf } from './draft.ts';
import { imagesIn } from './images.ts';

const withWarnings = (task: Omit<Task, 'warnings'>): Task => ({ ...task, warnings: warningsOf(task) });

const headOf = ({ steps, finally: _, warnings, ...rest }: Task) => ({ ...rest, stepCount: steps.length });

/** Tasks, and every version that each has had. */
export class TaskStore {
  constructor(
    private readonly db: Database,
    private readonly events: EventLog,
  ) {}

  find(idOrName: string): Task | undefined {
    const current = (column: typeof tasks.id | typeof tasks.name) =>
      this.db
        .select({ id: tasks.id, version: tasks.version })
        .from(tasks)
        .where(eq(column, idOrName.normalize()))
        .get();
    const row = current(tasks.id) ?? current(tasks.name);
    return row && this.version(row.id, row.version);
  }

  get(idOrName: string): Task {
    return this.find(idOrName) ?? notFound('task', idOrName);
  }

  version(id: string, version: number): Task {
    const wanted = and(eq(taskVersions.taskId, id), eq(taskVersions.version, version));
    const row = this.db.select({ task: taskVersions.task }).from(taskVersions).where(wanted).get();
    const { task } = row ?? notFound('version', version);
    return withWarnings(task.formatVersion === 1 ? migrateFromFormat1(task) : task);
  }

  /** If the work throws, none of its changes is kept. */
  atomically<T>(work: () => T): T {
    return durableTransaction(this.db, work);
  }

  /** The newest task that was made from this recording. */
  madeFrom(recordingId: string): Task | undefined {
    const row = this.db
      .select()
      .from(tasks)
      .where(eq(tasks.recordingId, recordingId))
      .orderBy(desc(tasks.serial))
      .get();
    return row && this.version(row.id, row.version);
  }

  /** The numbers of the versions that were saved for this reason, the oldest first. */
  versionsSavedFor(id: string, reason: string): number[] {
    return this.db
      .select({ version: taskVersions.version })
      .from(taskVersions)
      .where(and(eq(taskVersions.taskId, id), eq(taskVersions.reason, reason)))
      .orderBy(taskVersions.version)
      .all()
      .map(({ version }) => version);
  }

  list(query: PageQuery): Page<TaskSummary> {
    const lastRun = { id: runs.id, status: runs.status, createdAt: runs.createdAt, options: runs.options };
    const rows = this.db
      .select({ serial: tasks.serial, head: tasks.head, runCount: tasks.runCount, lastRun })
      .from(tasks)
      .leftJoin(runs, eq(runs.id, tasks.lastRunId))
      .where(belowCursor(tasks.serial, query))
      .orderBy(desc(tasks.serial))
      .limit(query.limit + 1)
      .all();
    return pageOf(rows, query, ({ head, runCount, lastRun }) => {
      const { dryRun = false, from, to, round } = lastRun?.options ?? {};
      return { ...head, runCount, lastRun: lastRun && { ...lastRun, options: { dryRun, from, to, round } } };
    });
  }

  versions(id: string, query: PageQuery): Page<TaskVersion> {
    const { version, createdAt, reason, createdBy, diff } = taskVersions;
    const rows = this.db
      .select({ serial: version, createdAt, reason, createdBy, diff })
      .from(taskVersions)
      .where(and(eq(taskVersions.taskId, id), belowCursor(version, query)))
      .orderBy(desc(version))
      .limit(query.limit + 1)
      .all();
    return pageOf(rows, query, ({ serial, ...rest }) => ({ version: serial, ...rest }));
  }

  /** `name`, with a number after it if it is taken. */
  freeName(name: string): string {
    let free = name;
    for (let n = 2; this.find(free); n++) free = `${name.slice(0, 190)} (${n})`;
    return free;
  }

  /** `createdBy` is the name of the caller's token, here and in `update`. */
  create(draft: TaskDraft, reason: string, recordingId: string | null = null, createdBy?: string): Task {
    const now = new Date().toISOString();
    const added = { version: 1, formatVersion: FORMAT_VERSION, recordingId, createdAt: now, updatedAt: now };
    const { steps, finally: cleanUp, ...written } = completeTask(draftOf(draft));
    const task = withWarnings({ id: randomUUID(), ...written, ...added, steps, finally: cleanUp });
    const { id, name, version } = task;
    this.#requireFreeName(name);
    durableTransaction(this.db, () => {
      this.db
        .insert(tasks)
        .values({ id, name, version, recordingId, head: headOf(task) })
        .run();
      this.db
        .insert(taskVersions)
        .values({ taskId: id, version, createdAt: now, reason, createdBy, diff: '', task })
        .run();
      this.events.notify({ type: 'task.created', taskId: id, name });
    });
    return task;
  }

  /** Makes a new version, unless nothing has changed. */
  update(id: string, draft: TaskDraft, reason: string, createdBy?: string): Task {
    const current = this.get(id);
    const written = completeTask(draftOf(draft), current);
    const diff = diffTasks(current, written);
    if (!diff) return current;
    const task = withWarnings({
      ...current,
      ...written,
      version: current.version + 1,
      formatVersion: FORMAT_VERSION,
      updatedAt: new Date().toISOString(),
    });
    const { id: taskId, name, version, updatedAt: createdAt } = task;
    if (name !== current.name) this.#requireFreeName(name);
    durableTransaction(this.db, () => {
      this.db
        .update(tasks)
        .set({ name, version, head: headOf(task) })
        .where(eq(tasks.id, taskId))
        .run();
      this.db.insert(taskVersions).values({ taskId, version, createdAt, reason, createdBy, diff, task }).run();
      this.events.notify({ type: 'task.updated', taskId, name, version, reason });
    });
    return task;
  }

  /** Deletes a task with its versions. Its runs stay, as the record of what was done. */
  delete({ id, name }: Task): void {
    const isCalled = sql`exists (select 1 from json_each(${runs.called}) where value ->> 'id' = ${id})`;
    const notEnded = and(or(eq(runs.taskId, id), isCalled), inArray(runs.status, ['queued', 'running']));
    const run = this.db.select({ id: runs.id }).from(runs).where(notEnded).get();
    if (run) throw new ApiError('in_use', `The run ${run.id} of "${name}" has not ended; cancel it first`);
    durableTransaction(this.db, () => {
      this.db.delete(tasks).where(eq(tasks.id, id)).run();
      this.events.notify({ type: 'task.deleted', taskId: id, name });
    });
  }

  /** The images of every version of every task. */
  usedImages(): Set<string> {
    const versions = this.db
      .select({ id: taskVersions.taskId, version: taskVersions.version })
      .from(taskVersions)
      .all();
    return new Set(versions.flatMap(({ id, version }) => imagesIn(this.version(id, version))));
  }

  #requireFreeName(name: string): void {
    if (this.find(name)) throw new ApiError('name_taken', `There is a task named "${name}" already`);
  }
}
