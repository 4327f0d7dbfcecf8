import type { Clock } from '../clock.ts';

const KEPT = 16;

/**
 * The last few values of something, each with the time from which it was known. An app's answer to an input is often
 * heard before the input is handled, so the newest value is not always the one from before the input.
 */
export class TimedValues<T> {
  #entries: { since: number; value: T | undefined }[] = [];

  constructor(private readonly clock: Clock) {}

  get latest(): T | undefined {
    return this.#entries.at(-1)?.value;
  }

  set(value: T | undefined): void {
    if (value === this.latest) return;
    if (this.#entries.push({ since: this.clock.now(), value }) > KEPT) this.#entries.shift();
  }

  at(time: number): T | undefined {
    return this.#entries.findLast(({ since }) => since <= time)?.value;
  }

  /** Forgets all values, or those from before a time. */
  clear(before = Number.POSITIVE_INFINITY): void {
    this.#entries = this.#entries.filter(({ since }) => since >= before);
  }
}
