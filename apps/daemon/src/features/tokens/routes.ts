import { NewToken, Page, TokenInfo, TokenRequest } from '@reprise/schema';
import { z } from 'zod';
import { type Api, NoContent } from '../../http/route.ts';
import type { TokenStore } from './store.ts';

const tags = ['tokens'];

export function tokenRoutes(api: Api, { tokens }: { tokens: TokenStore }): void {
  api.post(
    '/tokens',
    {
      schema: {
        tags,
        operationId: 'createToken',
        summary: 'Make a token that can only run some tasks',
        description: 'It starts them whole, with parameters and time limits, and reads and cancels its own runs.',
        body: TokenRequest,
        response: { 201: NewToken },
      },
    },
    async ({ body }, reply) => reply.code(201).send(tokens.create(body)),
  );

  api.get(
    '/tokens',
    {
      schema: {
        tags,
        operationId: 'listTokens',
        summary: 'List the narrow tokens',
        response: { 200: Page(TokenInfo) },
      },
    },
    () => ({ items: tokens.list(), next: null }),
  );

  api.delete(
    '/tokens/:name',
    {
      schema: {
        tags,
        operationId: 'deleteToken',
        summary: 'Revoke a token',
        params: z.object({ name: z.string() }),
        response: { 204: NoContent },
      },
    },
    async ({ params }, reply) => {
      tokens.delete(params.name);
      return reply.code(204).send(null);
    },
  );
}
