import { LIMITS, Page, SecretInfo, SecretName } from '@reprise/schema';
import { z } from 'zod';
import { type Api, NoContent } from '../../http/route.ts';
import type { SecretStore } from './store.ts';

const tags = ['secrets'];
const one = { tags, params: z.object({ name: SecretName }), response: { 204: NoContent } };

export function secretRoutes(api: Api, { secrets }: { secrets: SecretStore }): void {
  api.get(
    '/secrets',
    {
      schema: {
        tags,
        operationId: 'listSecrets',
        summary: 'List the names of the stored secrets',
        response: { 200: Page(SecretInfo) },
      },
    },
    () => ({ items: secrets.list(), next: null }),
  );

  api.put(
    '/secrets/:name',
    {
      schema: {
        ...one,
        operationId: 'putSecret',
        summary: 'Store a secret, or replace it',
        body: z.strictObject({ value: z.string().min(1).max(LIMITS.paramLength) }),
      },
    },
    async ({ params, body }, reply) => {
      secrets.put(params.name, body.value);
      return reply.code(204).send(null);
    },
  );

  api.delete(
    '/secrets/:name',
    { schema: { ...one, operationId: 'deleteSecret', summary: 'Delete a secret' } },
    async ({ params }, reply) => {
      secrets.delete(params.name);
      return reply.code(204).send(null);
    },
  );
}
