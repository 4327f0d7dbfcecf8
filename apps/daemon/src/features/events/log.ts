import { EventEmitter } from 'node:events';
import type { Notice, RunEvent } from '@reprise/schema';
import { and, asc, desc, eq, exists, gt, inArray, isNull, lte, max, sql } from 'drizzle-orm';
import type { Database } from '../../db/database.ts';
import { events, runs } from '../../db/tables.ts';
import type { OwnRuns } from '../../http/guard.ts';

const KEPT_NOTICES = 10_000;
const EVERYTHING = Symbol('everything');

type Without<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;
export type NewRunEvent = Without<RunEvent, 'seq' | 'runId' | 'at'> & { at?: string };

export interface StoredEvent {
  /** Its `seq` among a run's events, or its cursor among all. */
  position: number;
  json: string;
}

/** The field is added to the text, which saves parsing it. */
const withCursor = ({ position, json }: StoredEvent): StoredEvent => ({
  position,
  json: `${json.slice(0, -1)},"cursor":${position}}`,
});

const prepare = (db: Database) => ({
  insert: db
    .insert(events)
    .values({ runId: sql.placeholder('runId'), seq: sql.placeholder('seq'), body: sql.placeholder('body') })
    .prepare(),
  lastSeq: db
    .select({ seq: max(events.seq) })
    .from(events)
    .where(eq(events.runId, sql.placeholder('runId')))
    .prepare(),
  ofRun: db
    .select({ position: sql<number>`${events.seq}`, json: events.body })
    .from(events)
    .where(and(eq(events.runId, sql.placeholder('runId')), gt(events.seq, sql.placeholder('after'))))
    .orderBy(asc(events.seq))
    .limit(sql.placeholder('limit'))
    .prepare(),
  all: db
    .select({ position: events.serial, json: events.body })
    .from(events)
    .where(gt(events.serial, sql.placeholder('after')))
    .orderBy(asc(events.serial))
    .limit(sql.placeholder('limit'))
    .prepare(),
});

/**
 * Stores every event in SQLite. Subscribers are only told that there are new ones, and read them, so a slow one misses
 * none.
 */
export class EventLog {
  readonly #watchers = new EventEmitter().setMaxListeners(0);
  readonly #query: ReturnType<typeof prepare>;

  constructor(private readonly db: Database) {
    this.#query = prepare(db);
  }

  append(runId: string, added: NewRunEvent[]): void {
    let seq = this.#query.lastSeq.get({ runId })?.seq ?? 0;
    for (const { type, at = new Date().toISOString(), ...rest } of added) {
      seq++;
      this.#query.insert.run({ runId, seq, body: JSON.stringify({ seq, type, runId, at, ...rest }) });
    }
    this.#tellWatchers(runId);
  }

  notify(notice: Without<Notice, 'at'>): void {
    this.#query.insert.run({
      runId: null,
      seq: null,
      body: JSON.stringify({ ...notice, at: new Date().toISOString() }),
    });
    this.#tellWatchers();
  }

  /** A run's events after the one with this `seq`. */
  ofRun(runId: string, after = 0, limit = -1): StoredEvent[] {
    return this.#query.ofRun.all({ runId, after, limit });
  }

  /** All events after this cursor. Each gets a `cursor` field. */
  all(after: number, limit: number): StoredEvent[] {
    return this.#query.all.all({ after, limit }).map(withCursor);
  }

  /** Like `all`, for the runs that one token started. */
  ofOwnRuns({ name, taskIds }: OwnRuns, after: number, limit: number): StoredEvent[] {
    const isOwn = exists(
      this.db
        .select({ id: runs.id })
        .from(runs)
        .where(and(eq(runs.id, events.runId), eq(runs.startedBy, name), inArray(runs.taskId, taskIds))),
    );
    return this.db
      .select({ position: events.serial, json: events.body })
      .from(events)
      .where(and(gt(events.serial, after), isOwn))
      .orderBy(asc(events.serial))
      .limit(limit)
      .all()
      .map(withCursor);
  }

  /** In ms since 1970. */
  timeOfLast(runId: string): number {
    const [last] = this.ofRun(runId, (this.#query.lastSeq.get({ runId })?.seq ?? 0) - 1);
    return last ? Date.parse(JSON.parse(last.json).at) : 0;
  }

  deleteOfRun(runId: string): void {
    this.db.delete(events).where(eq(events.runId, runId)).run();
    this.#tellWatchers(runId);
  }

  get cursor(): number {
    return (
      this.db
        .select({ last: max(events.serial) })
        .from(events)
        .get()?.last ?? 0
    );
  }

  /**
   * Calls `listener` when there are new events of the run or, without a run, any new events. Returns a function to
   * stop.
   */
  watch(runId: string | undefined, listener: () => void): () => void {
    this.#watchers.on(runId ?? EVERYTHING, listener);
    return () => void this.#watchers.off(runId ?? EVERYTHING, listener);
  }

  pruneNotices(): void {
    const notices = this.db
      .select()
      .from(events)
      .where(isNull(events.runId))
      .orderBy(desc(events.seq), desc(events.serial));
    const newestStale = notices.limit(1).offset(KEPT_NOTICES).get();
    if (newestStale)
      this.db
        .delete(events)
        .where(and(isNull(events.runId), lte(events.serial, newestStale.serial)))
        .run();
  }

  #tellWatchers(runId?: string): void {
    // Events are added inside a transaction that may yet be rolled back, so watchers must read only after it has ended.
    queueMicrotask(() => {
      if (runId) this.#watchers.emit(runId);
      this.#watchers.emit(EVERYTHING);
    });
  }
}
