// What daemons and workers say to each other through Redis. All of it is JSON, so pictures are in base64.
import type { FreshEvidence, ReplayEvent, ReplayJob, ReplayResult } from '@reprise/engine/replay/types';
import type { DesktopInfo, Usage } from '@reprise/schema';

/** A job in a queue: its owner has work there. Which work is settled by the grant, so a job too many does no harm. */
export interface Ticket {
  owner: string;
}

export interface Claim {
  /** The same in every retry of this claim. */
  id: string;
  queue: string;
  worker: string;
  desktop: string;
}

/** The right to do a run, once, and all that it needs. */
export type Grant = Omit<ReplayJob, 'images'> & { images: Record<string, string> };

export type Outcome = Omit<ReplayResult, 'fresh'> & {
  fresh: (Omit<FreshEvidence, 'png'> & { png: string })[];
  usage?: Usage;
};

export type Report =
  | { kind: 'event'; at: string; event: ReplayEvent }
  | { kind: 'screenshot'; name: string; jpeg: string }
  | { kind: 'outcome'; outcome: Outcome };

export interface Reports {
  runId: string;
  worker: string;
  /** How many reports came before these. */
  offset: number;
  reports: Report[];
}

export type Activity = Pick<DesktopInfo, 'status' | 'detail' | 'runId' | 'recordingId'>;

export interface Presence {
  daemonId: string;
  name: string;
  pools: string[];
  activity: Activity;
}

export interface FleetCalls {
  /** Worker to owner. */
  claim(claim: Claim): Grant | null;
  /** Worker to owner. The answer acknowledges them; after `ended` the worker must stop. */
  report(reports: Reports): { ended: boolean };
  /** Owner to worker. The answer is whether the worker still has the run. */
  steer(order: { runId: string; cancel: boolean }): boolean;
  /** To the workers of a queue. */
  wake(nothing: null): void;
  /** To all daemons. With `ask`, each answers with its own presence. */
  present(presence: Presence & { ask: boolean }): void;
}

export const ALL_DAEMONS = 'daemons';

export const desktopQueue = (daemonId: string): string => `replay-${daemonId}`;
export const captureQueue = (daemonId: string): string => `capture-${daemonId}`;
export const poolQueue = (pool: string): string => `pool-${encodeURIComponent(pool)}`;

/** A worker's address starts with the id of its daemon. */
export const isWorkerOf = (daemonId: string, worker: string): boolean => worker.startsWith(`${daemonId}.`);
