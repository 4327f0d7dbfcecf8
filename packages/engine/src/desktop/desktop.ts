import type { Display } from './x11/types.ts';

/** One connected desktop. */
export interface Desktop {
  /** The session's variables, which the apps that Reprise starts inherit. */
  readonly env: NodeJS.ProcessEnv;
  readonly display: Display;
}
