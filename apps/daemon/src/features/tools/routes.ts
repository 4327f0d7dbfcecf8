import { AsyncLocalStorage } from 'node:async_hooks';
import type { IncomingHttpHeaders } from 'node:http';
import { apiRoutes, Http, RefusedError } from '@reprise/client';
import { LONGEST_CALL_MS } from '@reprise/engine/agent/catalogue';
import { Failure, messageOf } from '@reprise/engine/failure';
import { Page, type ProblemCode, type RunErrorCode, ToolAnswer, ToolInfo } from '@reprise/schema';
import { z } from 'zod';
import { ApiError, notFound } from '../../http/problems.ts';
import type { Api } from '../../http/route.ts';
import { WORKER } from '../../protocol/ipc.ts';
import type { WorkerSupervisor } from '../desktops/worker-supervisor.ts';
import type { DesktopCall } from './task-tools.ts';
import { CATALOGUE, describeTool, Toolbox } from './toolbox.ts';

const tags = ['tools'];
const PROBLEM_OF: Partial<Record<RunErrorCode, ProblemCode>> = {
  invalid_param: 'invalid_request',
  desktop_unavailable: 'unavailable',
};

interface Dependencies {
  worker: WorkerSupervisor;
}

export function toolRoutes(api: Api, { worker }: Dependencies): void {
  // The task tools call the API with their caller's headers, so that they may do no more than the caller may.
  const callerHeaders = new AsyncLocalStorage<IncomingHttpHeaders>();
  const inProcess = new Http(async ({ method, path, headers, body }) => {
    const { authorization, host } = callerHeaders.getStore() ?? {};
    const payload = body === undefined ? undefined : Buffer.from(body);
    const answer = await api.inject({ method, url: path, payload, headers: { ...headers, authorization, host } });
    return { status: answer.statusCode, bytes: new Uint8Array(answer.rawPayload) };
  });
  const onDesktop: DesktopCall = (name, args) =>
    worker.ipc.call(WORKER, 'tool', { name, args }, LONGEST_CALL_MS + 10_000).catch((error: unknown) => {
      throw error instanceof Failure
        ? error
        : new ApiError('unavailable', `The call may or may not have acted: ${messageOf(error)}`);
    });
  const toolbox = new Toolbox(() => apiRoutes(inProcess), onDesktop);

  api.get(
    '/desktop/tools',
    {
      schema: {
        tags,
        operationId: 'listTools',
        summary: 'List the tools of agents, with the schemas of their arguments',
        response: { 200: Page(ToolInfo) },
      },
    },
    () => ({ items: [...CATALOGUE].map(describeTool), next: null }),
  );

  api.post(
    '/desktop/tools/:name',
    {
      schema: {
        tags,
        operationId: 'callTool',
        summary: 'Call a tool on this desktop',
        description: "The body holds the tool's arguments. All callers share one pointer, and their calls run in turn.",
        params: z.object({ name: z.string().describe([...CATALOGUE.keys()].join(', ')) }),
        body: z.record(z.string(), z.unknown()),
        response: { 200: ToolAnswer },
      },
    },
    async ({ params: { name }, body, headers }) => {
      if (!CATALOGUE.has(name)) notFound('tool', name);
      return callerHeaders
        .run(headers, () => toolbox.call(name, body))
        .catch((error: unknown) => {
          if (error instanceof RefusedError && error.code) throw new ApiError(error.code, error.message);
          if (!(error instanceof Failure)) throw error;
          const problem = PROBLEM_OF[error.code];
          throw problem
            ? new ApiError(problem, error.message)
            : new ApiError('tool_failed', `${error.code}: ${error.message}`);
        });
    },
  );
}
