import { z } from 'zod';

/** Why a run or one of its steps did not pass. */
export const RunErrorCode = z.enum([
  'target_not_found',
  'target_ambiguous',
  'target_not_ready',
  'no_effect',
  'wrong_window',
  'wrong_field',
  'unexpected_dialog',
  'app_not_started',
  'app_not_responding',
  'app_crashed',
  'app_complained',
  'expectation_failed',
  'script_failed',
  'read_failed',
  'invalid_param',
  'invalid_value',
  'limit_exceeded',
  'timed_out',
  'desktop_locked',
  'desktop_unavailable',
  'pointer_unavailable',
  'stopped_by_person',
  'cancelled',
  'interrupted',
  'not_taken',
  'claude_failed',
  'spending_cap',
  'internal',
]);
export type RunErrorCode = z.infer<typeof RunErrorCode>;

export const RunError = z.object({ code: RunErrorCode, message: z.string() }).meta({ id: 'RunError' });
export type RunError = z.infer<typeof RunError>;
