import { LIMITS } from '@reprise/schema';
import { ApiError } from './problems.ts';

/** Follows the punctuation of a JSON or YAML body, and refuses it as soon as it is too deep or has too many parts. */
export class StructureLimits {
  /** How many members each open list or object has had so far. */
  readonly #open: number[] = [];
  #values = 0;

  read(token: string): void {
    if (token === '[' || token === '{') this.enter();
    else if (token === ']' || token === '}') this.leave();
    else if (token === ',') this.member();
  }

  enter(): void {
    if (this.#open.push(0) > LIMITS.nesting) {
      throw new ApiError('malformed_body', `The body is nested more than ${LIMITS.nesting} levels deep`);
    }
    this.member();
  }

  leave(): void {
    this.#open.pop();
  }

  member(): void {
    if (++this.#values > LIMITS.values) throw new ApiError('too_large', `A body has at most ${LIMITS.values} values`);
    if (!this.#open.length) return;
    const members = (this.#open.pop() ?? 0) + 1;
    this.#open.push(members);
    if (members > LIMITS.members) {
      throw new ApiError(
        'invalid_request',
        `A list or object has at most ${LIMITS.members} members, and a task at most ${LIMITS.steps} steps`,
      );
    }
  }
}
