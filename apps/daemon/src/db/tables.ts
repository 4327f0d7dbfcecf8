import type { Edit } from '@reprise/engine/evolve/edit';
import type {
  Artifact,
  Proof,
  Proposal,
  Recording,
  RunError,
  RunOptions,
  RunStatus,
  StepResult,
  Task,
  Usage,
  Value,
  WebhookRequest,
} from '@reprise/schema';
import { sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';

const json = <T>() => text({ mode: 'json' }).$type<T>();
/** Rows are listed and paged in this order. */
const serial = () => integer().primaryKey({ autoIncrement: true });

export const recordings = sqliteTable('recordings', {
  serial: serial(),
  id: text().notNull().unique(),
  name: text(),
  status: text().$type<Recording['status']>().notNull(),
  frameCount: integer().notNull().default(0),
  warnings: json<string[]>().notNull(),
  error: text(),
  createdAt: text().notNull(),
  endedAt: text(),
});

export const tasks = sqliteTable('tasks', {
  serial: serial(),
  id: text().notNull().unique(),
  name: text().notNull().unique(),
  version: integer().notNull(),
  recordingId: text(),
  runCount: integer().notNull().default(0),
  lastRunId: text(),
  /** A copy of the current version without its steps, so that listing tasks does not have to read those. */
  head: json<Omit<Task, 'steps' | 'finally' | 'warnings'> & { stepCount: number }>().notNull(),
});

export const taskVersions = sqliteTable(
  'task_versions',
  {
    taskId: text()
      .notNull()
      .references(() => tasks.id, { onDelete: 'cascade' }),
    version: integer().notNull(),
    createdAt: text().notNull(),
    reason: text().notNull(),
    diff: text().notNull(),
    task: json<Task>().notNull(),
    createdBy: text(),
  },
  (table) => [primaryKey({ columns: [table.taskId, table.version] })],
);

export const proposals = sqliteTable(
  'proposals',
  {
    serial: serial(),
    id: text().notNull().unique(),
    taskId: text()
      .notNull()
      .references(() => tasks.id, { onDelete: 'cascade' }),
    kind: text().$type<Proposal['kind']>().notNull(),
    status: text().$type<Proposal['status']>().notNull(),
    reason: text().notNull(),
    diff: text().notNull(),
    edit: json<Edit>().notNull(),
    runId: text().notNull(),
    version: integer(),
    usage: json<Usage>(),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
  },
  (table) => [index('proposals_by_task').on(table.taskId), index('proposals_by_status').on(table.status)],
);

export const runs = sqliteTable(
  'runs',
  {
    serial: serial(),
    id: text().notNull().unique(),
    taskId: text().notNull(),
    taskName: text().notNull(),
    taskVersion: integer().notNull(),
    status: text().$type<RunStatus>().notNull(),
    desktop: text(),
    pool: text(),
    queue: text().notNull(),
    /** When a run that is still queued fails, in ms since 1970. */
    expiresAt: integer().notNull(),
    idempotencyKey: text(),
    /** A hash of the request that the idempotency key came with, its secrets left out. */
    fingerprint: text(),
    /** The secret parameters, encrypted. They are erased when the run leaves the queue. */
    secrets: blob({ mode: 'buffer' }),
    /** The address of the worker that was granted the run. */
    worker: text(),
    /** How many of that worker's reports are stored. */
    reported: integer().notNull().default(0),
    cancelling: integer({ mode: 'boolean' }).notNull().default(false),
    screenshotBytes: integer().notNull().default(0),
    createdAt: text().notNull(),
    startedAt: text(),
    endedAt: text(),
    proof: text().$type<Proof>().notNull().default('none'),
    costUsd: real(),
    usage: json<Usage>(),
    error: json<RunError>(),
    params: json<Record<string, string>>().notNull(),
    options: json<RunOptions>().notNull(),
    outputs: json<Record<string, Value>>().notNull(),
    /** The versions of the tasks that it calls, as they were when it was submitted. */
    called: json<Record<string, { id: string; version: number }>>(),
    artifacts: json<Artifact[]>(),
    startedBy: text(),
    /**
     * The planned steps, and after the run's end their results. While it runs, the results are read from its events.
     */
    steps: json<StepResult[]>().notNull(),
  },
  (table) => [
    index('runs_by_task').on(table.taskId),
    index('runs_by_status').on(table.status),
    index('runs_by_token').on(table.startedBy),
    index('runs_by_task_and_status').on(table.taskId, table.status),
    index('runs_in_queue').on(table.queue).where(sql`status = 'queued'`),
    index('runs_by_expiry').on(table.expiresAt).where(sql`status = 'queued'`),
    index('runs_with_screenshots').on(table.serial, table.screenshotBytes).where(sql`screenshot_bytes > 0`),
    uniqueIndex('runs_by_key').on(table.taskId, table.idempotencyKey).where(sql`idempotency_key is not null`),
  ],
);

const runId = () =>
  text()
    .notNull()
    .references(() => runs.id, { onDelete: 'cascade' });

export const outputChanges = sqliteTable(
  'output_changes',
  {
    serial: serial(),
    runId: runId(),
    name: text().notNull(),
    /** As JSON. */
    value: text().notNull(),
    appended: integer({ mode: 'boolean' }).notNull(),
  },
  (table) => [index('output_changes_by_name').on(table.runId, table.name)],
);

export const secrets = sqliteTable('secrets', {
  name: text().primaryKey(),
  sealed: blob({ mode: 'buffer' }).notNull(),
  updatedAt: text().notNull(),
});

export const tokens = sqliteTable('tokens', {
  name: text().primaryKey(),
  hash: text().notNull().unique(),
  taskIds: json<string[]>().notNull(),
  createdAt: text().notNull(),
});

export const webhooks = sqliteTable('webhooks', {
  serial: serial(),
  id: text().notNull().unique(),
  status: json<WebhookRequest['status']>(),
  /** Its address and its secret. */
  sealed: blob({ mode: 'buffer' }).notNull(),
  lastError: text(),
  createdAt: text().notNull(),
});

export const deliveries = sqliteTable(
  'deliveries',
  {
    serial: serial(),
    id: text().notNull().unique(),
    webhookId: text()
      .notNull()
      .references(() => webhooks.id, { onDelete: 'cascade' }),
    runId: runId(),
    attempts: integer().notNull().default(0),
    /** In ms since 1970. */
    dueAt: integer().notNull(),
  },
  (table) => [index('deliveries_by_time').on(table.dueAt), index('deliveries_by_run').on(table.runId)],
);

export const events = sqliteTable(
  'events',
  {
    serial: serial(),
    runId: text(),
    seq: integer(),
    /** The JSON that subscribers get. */
    body: text().notNull(),
  },
  (table) => [uniqueIndex('events_by_run').on(table.runId, table.seq)],
);

/** The other daemons of the fleet, so that a run for one that is restarting is not refused. */
export const peers = sqliteTable('peers', {
  daemonId: text().primaryKey(),
  name: text().notNull(),
  pools: json<string[]>().notNull(),
  seenAt: integer().notNull(),
});
