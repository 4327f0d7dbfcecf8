import { migrateFromFormat1 } from '@reprise/engine/replay/values/placeholders';
import type { Page, PageQuery, Task, TaskDraft, TaskSummary, TaskVersion } from '@reprise/schema';
import { and, desc, eq, inArray, or, sql } from 'drizzle-orm';
import { type Database, durableTransaction } from '../../db/database.ts';
import { belowCursor, pageOf } from '../../db/page.ts';
import { runs, tasks, taskVersions } from '../../db/tables.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { EventLog } from '../events/log.ts';
import { imagesIn } from './images.ts';
import { firstVersion, type NewVersion, nextVersion, withWarnings } from './versions.ts';

const headOf = ({ steps, finally: _, warnings, ...rest }: Task) => ({ ...rest, stepCount: steps.length });

/** Tasks, and every version that each has had. */
export class TaskStore {
  constructor(
    private readonly db: Database,
    private readonly events: EventLog,
  ) {}

  find(idOrName: string): Task | undefined {
    const task = this.findAsStored(idOrName);
    return task && withWarnings(task);
  }

  /** Its warnings may be those of an older release. That saves working them out, which is slow for a large task. */
  findAsStored(idOrName: string): Task | undefined {
    const row = this.#findRow(idOrName);
    return row && this.#storedVersion(row.id, row.version);
  }

  idOf(idOrName: string): string {
    return this.#findRow(idOrName)?.id ?? notFound('task', idOrName);
  }

  /** Whether finding it again would give the same version, or again none. */
  isCurrent(idOrName: string, found: Task | undefined): boolean {
    const row = this.#findRow(idOrName);
    return row?.id === found?.id && row?.version === found?.version;
  }

  get(idOrName: string): Task {
    return this.find(idOrName) ?? notFound('task', idOrName);
  }

  version(id: string, version: number): Task {
    return withWarnings(this.#storedVersion(id, version));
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
    for (let n = 2; this.#findRow(free); n++) free = `${name.slice(0, 190)} (${n})`;
    return free;
  }

  /** `createdBy` is the name of the caller's token, here and in `update` and `add`. */
  create(draft: TaskDraft, reason: string, recordingId: string | null = null, createdBy?: string): Task {
    return this.add(firstVersion(draft, recordingId), reason, createdBy);
  }

  /** Makes a new version, unless nothing has changed. */
  update(id: string, draft: TaskDraft, reason: string, createdBy?: string): Task {
    const current = this.get(id);
    const next = nextVersion(current, draft);
    return next ? this.add(next, reason, createdBy) : current;
  }

  /** Stores a task's first version, or the one that follows its current one. */
  add({ task, diff }: NewVersion, reason: string, createdBy?: string): Task {
    const { id: taskId, name, version, recordingId, updatedAt: createdAt } = task;
    if (name !== this.#findRow(taskId)?.name) this.#requireFreeName(name);
    const current = { name, version, head: headOf(task) };
    durableTransaction(this.db, () => {
      if (version === 1)
        this.db
          .insert(tasks)
          .values({ id: taskId, recordingId, ...current })
          .run();
      else this.db.update(tasks).set(current).where(eq(tasks.id, taskId)).run();
      this.db.insert(taskVersions).values({ taskId, version, createdAt, reason, createdBy, diff, task }).run();
      this.events.notify(
        version === 1
          ? { type: 'task.created', taskId, name }
          : { type: 'task.updated', taskId, name, version, reason },
      );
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
    return new Set(versions.flatMap(({ id, version }) => imagesIn(this.#storedVersion(id, version))));
  }

  #findRow(idOrName: string): { id: string; name: string; version: number } | undefined {
    const by = (column: typeof tasks.id | typeof tasks.name) =>
      this.db
        .select({ id: tasks.id, name: tasks.name, version: tasks.version })
        .from(tasks)
        .where(eq(column, idOrName.normalize()))
        .get();
    return by(tasks.id) ?? by(tasks.name);
  }

  #storedVersion(id: string, version: number): Task {
    const wanted = and(eq(taskVersions.taskId, id), eq(taskVersions.version, version));
    const row = this.db.select({ task: taskVersions.task }).from(taskVersions).where(wanted).get();
    const { task } = row ?? notFound('version', version);
    return task.formatVersion === 1 ? migrateFromFormat1(task) : task;
  }

  #requireFreeName(name: string): void {
    if (this.#findRow(name)) throw new ApiError('name_taken', `There is a task named "${name}" already`);
  }
}
