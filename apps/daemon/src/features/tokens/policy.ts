// All that a narrow token may do. A route that is not named here is closed to it.
import { isDeepStrictEqual } from 'node:util';
import { RunRequest } from '@reprise/schema';
import type { FastifyRequest } from 'fastify';
import type { Caller } from '../../http/guard.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { Api } from '../../http/route.ts';
import type { RunStore } from '../runs/store.ts';
import type { TaskStore } from '../tasks/store.ts';

const START_RUN = 'POST /tasks/:id/runs';
/** These show only what belongs to the caller. */
const FILTERED = ['GET /about', 'GET /runs', 'GET /events'];
const OF_ONE_RUN = [
  'POST /runs/:id/cancel',
  ...['', '/events', '/junit.xml', '/report.html', '/evidence', '/screenshots/:name', '/artifacts/:name'].map(
    (it) => `GET /runs/:id${it}`,
  ),
];
const FREE_FIELDS = ['params', 'stepTimeoutMs', 'queueTimeoutMs'];

interface Dependencies {
  tasks: TaskStore;
  runs: RunStore;
}

const routeOf = ({ method, routeOptions }: FastifyRequest): string =>
  `${method === 'HEAD' ? 'GET' : method} ${routeOptions.url}`;
const refusal = ({ name }: Caller, what: string) => new ApiError('not_allowed', `The token "${name}" may not ${what}`);

function checkRoute({ tasks, runs }: Dependencies, request: FastifyRequest, caller: Caller): void {
  const [route, { id = '' }] = [routeOf(request), request.params as { id?: string }];
  const { taskIds = [] } = caller;
  if (OF_ONE_RUN.includes(route)) {
    const run = runs.stateOf(id);
    if (run?.startedBy !== caller.name || !taskIds.includes(run.taskId)) notFound('run', id);
  } else if (route === START_RUN) {
    if (!taskIds.includes(tasks.find(id)?.id ?? '')) throw refusal(caller, `start "${id}"`);
  } else if (route === 'POST /files') {
    const params = taskIds.flatMap((task) => Object.values(tasks.find(task)?.params ?? {}));
    if (!params.some(({ file }) => file)) throw refusal(caller, 'upload files, since none of its tasks takes one');
  } else if (!FILTERED.includes(route))
    throw refusal(caller, 'do this. It only starts its tasks, and reads and cancels its own runs');
}

/** Call it before any route is added. */
export function limitNarrowTokens(api: Api, deps: Dependencies): void {
  api.addHook('onRequest', async (request) => {
    if (request.caller?.access === 'run' && !request.routeOptions.config.public)
      checkRoute(deps, request, request.caller);
  });
  api.addHook('preHandler', async (request) => {
    if (request.caller?.access !== 'run' || routeOf(request) !== START_RUN) return;
    const defaults: Record<string, unknown> = { isolated: false, ...RunRequest.parse({}) };
    const [field] =
      Object.entries(request.body as object).find(
        ([name, value]) => !FREE_FIELDS.includes(name) && !isDeepStrictEqual(value, defaults[name]),
      ) ?? [];
    if (field) throw refusal(request.caller, `set ${field}. It may give only ${FREE_FIELDS.join(', ')}`);
  });
}
