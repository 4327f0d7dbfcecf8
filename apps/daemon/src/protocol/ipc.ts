// What a daemon and its own worker say to each other. This goes over Node's IPC channel, so it works without Redis.
import type { ToolName } from '@reprise/engine/agent/catalogue';
import type { RecordingRequest, ToolAnswer } from '@reprise/schema';
import type { RedisAddress } from '../queue/fleet-connection.ts';
import type { Activity, FleetCalls } from './fleet.ts';
import type { Rpc } from './rpc.ts';

export interface WorkerConfig {
  home: string;
  daemonId: string;
  desktop: string;
  pools: string[];
  redis: RedisAddress;
  fleetSecret: string;
  /** The daemon's variables, secrets included. The worker's own environment holds none of them. */
  env: NodeJS.ProcessEnv;
}

export interface CaptureGrant extends Pick<RecordingRequest, 'terminalPids' | 'from'> {
  recordingId: string;
  dir: string;
}

export type CaptureReport = { recordingId: string } & (
  | { kind: 'started' }
  | { kind: 'frame'; index: number }
  | { kind: 'warning'; message: string }
  | { kind: 'ended'; error?: string }
);

export interface LinkCalls {
  // To the daemon.
  config(nothing: null): WorkerConfig;
  /** The variables of the desktop to connect to. `lost` says that the last one is gone. */
  session(request: { lost: boolean }): NodeJS.ProcessEnv;
  activity(activity: Activity): void;
  log(line: { level: 'info' | 'warn' | 'error'; message: string }): void;
  claimCapture(nothing: null): CaptureGrant | null;
  reportCapture(report: CaptureReport): void;

  // To the worker.
  stopCapture(recordingId: string): void;
  tool(call: { name: ToolName; args: unknown }): ToolAnswer;
  /** The screen as a JPEG file. */
  screen(request: { longEdge: number }): Buffer;
  steer: FleetCalls['steer'];
}

export type Link = Rpc<LinkCalls>;

export const DAEMON = 'daemon';
export const WORKER = 'worker';
