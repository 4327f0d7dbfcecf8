import { STATUS_CODES } from 'node:http';
import { LIMITS, PROBLEMS, type Problem, type ProblemCode } from '@reprise/schema';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';

/** An error whose code and message go to the caller. Any other error is logged, and answered as `internal`. */
export class ApiError extends Error {
  constructor(
    readonly code: ProblemCode,
    detail: string,
  ) {
    super(detail);
  }
}

export function notFound(kind: string, id: string | number): never {
  throw new ApiError('not_found', `There is no ${kind} "${id}"`);
}

function toApiError(error: FastifyError): ApiError | undefined {
  if (error instanceof ApiError) return error;
  const codes = [error.code, (error.cause as NodeJS.ErrnoException | undefined)?.code];
  if (codes.some((code) => code === 'SQLITE_FULL' || code === 'ENOSPC')) {
    return new ApiError('disk_full', 'The disk is full');
  }
  if (error.statusCode === 413) return new ApiError('too_large', `A body has at most ${LIMITS.bodyBytes / 2 ** 20} MB`);
  if (error.statusCode === 404) return new ApiError('not_found', error.message);
  return error.statusCode && error.statusCode < 500 ? new ApiError('invalid_request', error.message) : undefined;
}

export function sendProblem(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const known = toApiError(error);
  if (!known) request.log.error({ err: error }, 'a request failed');
  const { code, message } = known ?? new ApiError('internal', `The daemon's log has the cause, under ${request.id}`);
  const status = PROBLEMS[code];
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  const problem: Problem = { status, title: STATUS_CODES[status] ?? 'Error', code, detail: message };
  void reply.code(status).type('application/problem+json').send(JSON.stringify(problem));
}
