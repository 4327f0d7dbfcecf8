import { LIMITS, Notice, RunEvent } from '@reprise/schema';
import { z } from 'zod';
import { narrowedTo } from '../../http/guard.ts';
import { ApiError } from '../../http/problems.ts';
import { type Api, IdParam } from '../../http/route.ts';
import { isEnded } from '../runs/steps.ts';
import type { RunStore } from '../runs/store.ts';
import type { TokenStore } from '../tokens/store.ts';
import type { EventLog } from './log.ts';
import { type EventFeed, streamEvents } from './stream.ts';

const query = (after: string) =>
  z.strictObject({
    after: z.coerce.number().int().min(0).optional().describe(after),
    token: z.string().optional().describe('In place of the Authorization header'),
  });

/** Answers a plain HTTP request to a WebSocket route. */
function handler(): never {
  throw new ApiError('upgrade_required', 'This route is a WebSocket');
}

interface Dependencies {
  events: EventLog;
  runs: RunStore;
  tokens: TokenStore;
}

/** The events of one token's runs, for as long as that token lasts. */
function feedOfToken({ events, tokens }: Dependencies, token: string): Pick<EventFeed, 'read' | 'isComplete'> {
  let searchedTo = 0;
  return {
    read(from, limit) {
      const own = tokens.has(token) ? events.startedBy(token, Math.max(from, searchedTo), limit) : [];
      if (!own.length) searchedTo = events.cursor;
      return own;
    },
    isComplete: () => !tokens.has(token),
  };
}

export function eventRoutes(api: Api, deps: Dependencies): void {
  const { events, runs } = deps;
  function requireFreeSlot(): void {
    if (api.websocketServer.clients.size < LIMITS.subscribers) return;
    throw new ApiError('too_many_subscribers', `A daemon serves at most ${LIMITS.subscribers} subscribers`);
  }

  api.route({
    method: 'GET',
    url: '/runs/:id/events',
    schema: {
      tags: ['events'],
      operationId: 'followRun',
      summary: "WebSocket: a run's events from the first, closed after the last",
      params: IdParam,
      querystring: query('Start after the event with this `seq`'),
      response: { 101: RunEvent },
    },
    preHandler: async ({ params }) => {
      runs.requireExists(params.id);
      requireFreeSlot();
    },
    handler,
    wsHandler: (socket, { params: { id }, query: { after = 0 } }) =>
      streamEvents(socket, {
        after,
        read: (from, limit) => events.ofRun(id, from, limit),
        watch: (listener) => events.watch(id, listener),
        isComplete: () => isEnded(runs.stateOf(id)?.status ?? 'cancelled'),
      }),
  });

  api.route({
    method: 'GET',
    url: '/events',
    schema: {
      tags: ['events'],
      operationId: 'followEvents',
      summary: 'WebSocket: the events of all runs, recordings and tasks, live',
      querystring: query('Start after the event with this `cursor`'),
      response: { 101: z.intersection(z.union([RunEvent, Notice]), z.object({ cursor: z.int() })) },
    },
    preHandler: async () => requireFreeSlot(),
    handler,
    wsHandler: (socket, { query: { after = events.cursor }, caller }) => {
      const token = narrowedTo(caller);
      streamEvents(socket, {
        after: Math.min(after, events.cursor),
        read: (from, limit) => events.all(from, limit),
        watch: (listener) => events.watch(undefined, listener),
        isComplete: () => false,
        ...(token && feedOfToken(deps, token)),
      });
    },
  });
}
