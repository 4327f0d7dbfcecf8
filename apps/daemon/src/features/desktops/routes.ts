import { messageOf } from '@reprise/engine/failure';
import { DesktopInfo, Page } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import { type Api, fileResponse } from '../../http/route.ts';
import { WORKER } from '../../protocol/ipc.ts';
import type { Fleet } from './fleet.ts';
import type { WorkerSupervisor } from './worker-supervisor.ts';

const LONG_EDGE = 1920;
/** All requests within this time get the same picture, so that many viewers slow a run no more than one does. */
const SCREEN_CACHE_MS = 250;

const tags = ['desktops'];

interface Dependencies {
  fleet: Fleet;
  worker: WorkerSupervisor;
}

export function desktopRoutes(api: Api, { fleet, worker }: Dependencies): void {
  let cachedScreen: Promise<Buffer> | undefined;
  const clearCache = () => {
    cachedScreen = undefined;
  };

  api.get(
    '/desktops',
    {
      schema: {
        tags,
        operationId: 'listDesktops',
        summary: 'List the fleet, by name',
        response: { 200: Page(DesktopInfo) },
      },
    },
    () => ({ items: fleet.list(), next: null }),
  );

  api.get(
    '/screen',
    {
      schema: {
        tags,
        operationId: 'getScreen',
        summary: "Get this desktop's screen as it is now",
        description: 'The read-only token gets it only while a task runs there.',
        response: { 200: fileResponse('image/jpeg', `At most ${LONG_EDGE} pixels on its long edge`) },
      },
    },
    async ({ caller }, reply) => {
      if (caller?.access !== 'full' && worker.activity.status !== 'running') {
        throw new ApiError('read_only', 'The read-only token sees the screen only while a task runs');
      }
      cachedScreen ??= worker.ipc
        .call(WORKER, 'screen', { longEdge: LONG_EDGE })
        .finally(() => setTimeout(clearCache, SCREEN_CACHE_MS).unref());
      const jpeg = await cachedScreen.catch((error: unknown) => {
        throw new ApiError('unavailable', `The screen cannot be seen: ${worker.fault ?? messageOf(error)}`);
      });
      return reply.type('image/jpeg').header('cache-control', 'no-store').send(jpeg);
    },
  );
}
