import type { Candidate, RunErrorCode } from '@reprise/schema';

/** A failure that the engine expects, and can explain to a person. */
export class Failure extends Error {
  constructor(
    readonly code: RunErrorCode,
    message: string,
    readonly candidates: Candidate[] = [],
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
