import type { ProblemCode } from '@reprise/schema';

/** The request was answered with an error status. `code` is missing if something else answered, such as a proxy. */
export class RefusedError extends Error {
  constructor(
    readonly status: number,
    readonly code: ProblemCode | undefined,
    detail: string,
  ) {
    super(detail);
  }
}

/** No answer came, so the daemon may or may not have acted on the request. `cause` is the network's own error. */
export class UnreachableError extends Error {}

export function throwUnreachable(cause: unknown): never {
  throw new UnreachableError('The daemon does not answer', { cause });
}
