import { LIMITS, Notice, RunEvent } from '@reprise/schema';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { narrowedTo, type OwnRuns, tokenOf } from '../../http/guard.ts';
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

/** Reads the events of one token's runs. */
function readerOf(events: EventLog, own: OwnRuns): EventFeed['read'] {
  let searchedTo = 0;
  return (from, limit) => {
    const found = events.ofOwnRuns(own, Math.max(from, searchedTo), limit);
    if (!found.length) searchedTo = events.cursor;
    return found;
  };
}

/** Ends the feed once its narrow token is removed. That is asked by the token itself, because its name may be given anew. */
function whileTokenLasts(tokens: TokenStore, request: FastifyRequest, feed: EventFeed): EventFeed {
  if (!narrowedTo(request.caller)) return feed;
  const lasts = () => tokens.callerOf(tokenOf(request) ?? '') !== undefined;
  return {
    ...feed,
    read: (from, limit) => (lasts() ? feed.read(from, limit) : []),
    isComplete: () => !lasts() || feed.isComplete(),
  };
}

export function eventRoutes(api: Api, { events, runs, tokens }: Dependencies): void {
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
    wsHandler: (socket, request) => {
      const { id } = request.params;
      const feed: EventFeed = {
        after: request.query.after ?? 0,
        read: (from, limit) => events.ofRun(id, from, limit),
        watch: (listener) => events.watch(id, listener),
        isComplete: () => isEnded(runs.stateOf(id)?.status ?? 'cancelled'),
      };
      streamEvents(socket, whileTokenLasts(tokens, request, feed));
    },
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
    wsHandler: (socket, request) => {
      const own = narrowedTo(request.caller);
      const feed: EventFeed = {
        after: Math.min(request.query.after ?? events.cursor, events.cursor),
        read: own ? readerOf(events, own) : (from, limit) => events.all(from, limit),
        watch: (listener) => events.watch(undefined, listener),
        isComplete: () => false,
      };
      streamEvents(socket, whileTokenLasts(tokens, request, feed));
    },
  });
}
