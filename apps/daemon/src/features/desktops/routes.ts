import { messageOf } from '@reprise/engine/failure';
import { DesktopInfo, Page } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import { type Api, fileOf } from '../../http/route.ts';
import { WORKER } from '../../protocol/ipc.ts';
import type { Services } from '../../services.ts';

const LONG_EDGE = 1920;
/** Viewers share a picture for this long, so that many of them cost a run no more than one does. */
const SHARED_MS = 250;

const tags = ['desktops'];

export function desktopRoutes(api: Api, { fleet, worker }: Services): void {
  let shared: Promise<Buffer> | undefined;
  const forget = () => {
    shared = undefined;
  };

  api.get(
    '/desktops',
    { schema: { tags, summary: 'List the fleet, by name', response: { 200: Page(DesktopInfo) } } },
    () => ({ items: fleet.list(), next: null }),
  );

  api.get(
    '/screen',
    {
      schema: {
        tags,
        summary: "Get this desktop's screen as it is now",
        description: 'The read-only token gets it only while a task runs there.',
        response: { 200: fileOf('image/jpeg', `At most ${LONG_EDGE} pixels on its long edge`) },
      },
    },
    async ({ access }, reply) => {
      if (access !== 'full' && worker.activity.status !== 'running') {
        throw new ApiError('read_only', 'The read-only token sees the screen only while a task runs');
      }
      shared ??= worker.link
        .call(WORKER, 'screen', { longEdge: LONG_EDGE })
        .finally(() => setTimeout(forget, SHARED_MS).unref());
      const jpeg = await shared.catch((error: unknown) => {
        throw new ApiError('unavailable', `The screen cannot be seen: ${worker.fault ?? messageOf(error)}`);
      });
      return reply.type('image/jpeg').header('cache-control', 'no-store').send(jpeg);
    },
  );
}
