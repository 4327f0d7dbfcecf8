import type { RunError } from '@reprise/schema';
import { Failure, messageOf } from '../failure.ts';
import { CannotTell } from '../observation.ts';

/** Why a step ended. An abort comes first, because it makes whatever was under way fail too. */
export function errorOf(error: unknown, signal: AbortSignal): RunError {
  const cause = signal.aborted ? signal.reason : error;
  if (cause instanceof Failure) return { code: cause.code, message: cause.message };
  if (signal.aborted) return { code: 'cancelled', message: 'The run was cancelled' };
  return cause instanceof CannotTell
    ? { code: 'app_not_responding', message: 'The app does not respond' }
    : { code: 'internal', message: messageOf(cause) };
}
