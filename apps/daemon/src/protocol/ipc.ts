// What a daemon and its own worker say to each other. This goes over Node's IPC channel, so it works without Redis.
import type { ToolName } from '@reprise/engine/agent/catalogue';
import type { Mark, MarkRequest, RecordingRequest, ToolAnswer } from '@reprise/schema';
import type { RedisAddress } from '../queue/redis.ts';
import type { DesktopActivity, FleetCalls } from './fleet.ts';
import type { Rpc } from './rpc.ts';

export interface WorkerConfig {
  home: string;
  daemonId: string;
  desktop: string;
  pools: string[];
  redis: RedisAddress;
  fleetSecret: string;
  /** How many isolated runs may go on at once. */
  isolatedRuns: number;
  /** It has no desktop but those of isolated runs. */
  onlyIsolated: boolean;
  /** The daemon's variables, secrets included. The worker's own environment holds none of them. */
  env: NodeJS.ProcessEnv;
}

export interface RecordingGrant extends Pick<RecordingRequest, 'terminalPids' | 'from'> {
  recordingId: string;
  dir: string;
}

export type RecordingReport = { recordingId: string } & (
  | { kind: 'started' }
  | { kind: 'frame'; index: number }
  | { kind: 'mark'; mark: Mark }
  | { kind: 'warning'; message: string }
  | { kind: 'ended'; error?: string }
);

export interface IpcCalls {
  // To the daemon.
  config(nothing: null): WorkerConfig;
  /** The variables of the desktop to connect to. `lost` says that the last one is gone. */
  desktopEnv(request: { lost: boolean }): NodeJS.ProcessEnv;
  activity(activity: DesktopActivity): void;
  log(line: { level: 'info' | 'warn' | 'error'; message: string }): void;
  claimRecording(nothing: null): RecordingGrant | null;
  reportRecording(report: RecordingReport): void;

  // To the worker.
  stopRecording(recordingId: string): void;
  markRecording(call: { recordingId: string; request: MarkRequest }): Mark;
  tool(call: { name: ToolName; args: unknown }): ToolAnswer;
  /** The screen as a JPEG file. */
  screen(request: { longEdge: number }): Buffer;
  steer: FleetCalls['steer'];
}

export type IpcChannel = Rpc<IpcCalls>;

export const DAEMON = 'daemon';
export const WORKER = 'worker';
