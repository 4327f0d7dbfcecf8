// What daemons and workers say to each other through Redis. All of it is JSON, so pictures are in base64.
// A run's owner is the daemon that accepted it and stores it. Any worker of the fleet may do the run.
// A fleet may mix releases, so the names of calls, fields and queues must not change.
import type { FreshEvidence, OutputChange, ReplayEvent, ReplayJob, ReplayResult } from '@reprise/engine/replay/types';
import type { Artifact, DesktopInfo, UploadedFile, Usage } from '@reprise/schema';

/** A job in a BullMQ queue. It only says that this daemon has work there, so a surplus ticket starts nothing twice. */
export interface QueueTicket {
  owner: string;
}

/** A worker's request for a run, which it sends to the owner of a ticket that it took. */
export interface Claim {
  /** A repeated claim has the same id, so it gets the same run. */
  id: string;
  queue: string;
  worker: string;
  desktop: string;
  /** The newest format of tasks that the worker knows. One that does not say knows only format 1. */
  format?: number;
}

/** The answer to a claim: a run with all that it needs. The owner grants each run only once. */
export type Grant = Omit<ReplayJob, 'images'> & {
  images: Record<string, string>;
  /** By the names of their parameters. */
  files?: Record<string, UploadedFile>;
};

/** How a run ended, as its worker reports it. */
export type ReportedResult = Omit<ReplayResult, 'fresh'> & {
  fresh: (Omit<FreshEvidence, 'png'> & { png: string })[];
  usage?: Usage;
  artifacts?: Artifact[];
};

export type WorkerReport =
  | { kind: 'event'; at: string; event: ReplayEvent }
  | { kind: 'screenshot'; name: string; jpeg: string }
  | { kind: 'output'; change: OutputChange }
  | { kind: 'outcome'; outcome: ReportedResult };

export interface ReportBatch {
  runId: string;
  worker: string;
  /** How many of the run's reports came before these. The owner skips those that it has already. */
  offset: number;
  reports: WorkerReport[];
}

export type DesktopActivity = Pick<DesktopInfo, 'status' | 'detail' | 'runId' | 'recordingId'>;

export interface Presence {
  daemonId: string;
  name: string;
  pools: string[];
  activity: DesktopActivity;
}

export interface FleetCalls {
  /** From a worker to an owner. The answer is null if no run waits in that queue. */
  claim(claim: Claim): Grant | null;
  /** From a worker to an owner. An answer means that the reports are stored. After `ended`, the worker must stop. */
  report(batch: ReportBatch): { ended: boolean };
  /** From a worker to an owner: a chunk of the file that a parameter of its run names. */
  readFile(request: { runId: string; worker: string; param: string; offset: number }): string;
  /** From a worker to an owner: a chunk of a file that its run wrote. */
  writeArtifact(chunk: { runId: string; worker: string; name: string; offset: number; data: string }): void;
  /** From an owner to a worker: asks whether it still has the run and, with `cancel`, cancels the run. */
  steer(order: { runId: string; cancel: boolean }): boolean;
  /** To the workers of a queue: a ticket was added. */
  wake(nothing: null): void;
  /** To all daemons. With `ask`, each answers with its own presence. */
  present(presence: Presence & { ask: boolean }): void;
}

export const ALL_DAEMONS = 'daemons';
export const CHUNK_BYTES = 2 ** 20;

export const desktopQueue = (daemonId: string): string => `replay-${daemonId}`;
export const recordingQueue = (daemonId: string): string => `capture-${daemonId}`;
export const poolQueue = (pool: string): string => `pool-${encodeURIComponent(pool)}`;

/** The runs that were sent to this desktop or pool, and are to have a throw-away desktop beside it. */
export const isolatedQueue = (queue: string): string => `isolated-${queue}`;
export const webhookQueue = (daemonId: string): string => `webhooks-${daemonId}`;

/** A worker's address starts with the id of its daemon. */
export const isWorkerOfDaemon = (daemonId: string, worker: string): boolean => worker.startsWith(`${daemonId}.`);
