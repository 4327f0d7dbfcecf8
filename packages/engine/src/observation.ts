// What a look at the desktop can come to: it is there, it is not there, or it cannot be told.

export type Observation<T> = { kind: 'present'; value: T } | { kind: 'absent' } | { kind: 'unknown'; reason: string };

/** The answer to a question of yes or no. */
export type Answer = 'yes' | 'no' | 'unknown';

/** Thrown by a port that got no answer. There, `undefined` always means "not there". */
export class CannotTell extends Error {}

export const present = <T>(value: T): Observation<T> => ({ kind: 'present', value });
export const ABSENT: Observation<never> = { kind: 'absent' };
export const cannotTell = (reason: string): Observation<never> => ({ kind: 'unknown', reason });

/** A port's answer as a value. */
export async function observe<T>(asking: Promise<T | undefined>): Promise<Observation<T>> {
  try {
    const value = await asking;
    return value === undefined ? ABSENT : present(value);
  } catch (error) {
    if (error instanceof CannotTell) return cannotTell(error.message);
    throw error;
  }
}

/** For callers to whom "not there" and "cannot tell" really come to the same, such as the writer of a log line. */
export const valueIfPresent = <T>(observation: Observation<T> | undefined): T | undefined =>
  observation?.kind === 'present' ? observation.value : undefined;

export const yesIf = (condition: boolean): Answer => (condition ? 'yes' : 'no');

/** Whether the thing is there and passes the test. */
export const answerOf = <T>(observation: Observation<T>, test: (value: T) => boolean): Answer =>
  observation.kind === 'unknown' ? 'unknown' : yesIf(observation.kind === 'present' && test(observation.value));

export const isAbsent = (observation: Observation<unknown>): Answer =>
  observation.kind === 'unknown' ? 'unknown' : yesIf(observation.kind === 'absent');
