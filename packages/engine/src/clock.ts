export interface Timer {
  cancel(): void;
}

/** All time in the engine comes from a clock, so that a test can drive it. */
export interface Clock {
  /** Milliseconds from an arbitrary start. It never jumps. */
  now(): number;
  /** The date and time of day. */
  date(): Date;
  after(ms: number, callback: () => void): Timer;
}

/** Node runs a timer at once if its delay is longer than this. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => performance.now(),
  date: () => new Date(),
  after(ms, callback) {
    const timer = setTimeout(callback, Math.min(Math.ceil(ms), LONGEST_DELAY_MS));
    return { cancel: () => clearTimeout(timer) };
  },
};

export const sleep = (clock: Clock, ms: number): Promise<void> => new Promise((wake) => clock.after(ms, wake));
