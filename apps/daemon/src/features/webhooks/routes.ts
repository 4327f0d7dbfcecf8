import { NewWebhook, Page, Webhook, WebhookRequest } from '@reprise/schema';
import { type Api, IdParam, NoContent } from '../../http/route.ts';
import type { WebhookStore } from './store.ts';

const tags = ['webhooks'];

export function webhookRoutes(api: Api, { webhooks }: { webhooks: WebhookStore }): void {
  api.post(
    '/webhooks',
    {
      schema: {
        tags,
        operationId: 'createWebhook',
        summary: 'Have the end of each run posted to an address',
        description: 'The body is `{type: "run.finished", timestamp, data: RUN}`, signed as Standard Webhooks says.',
        body: WebhookRequest,
        response: { 201: NewWebhook },
      },
    },
    async ({ body }, reply) => reply.code(201).send(webhooks.create(body)),
  );

  api.get(
    '/webhooks',
    {
      config: { fullAccess: true },
      schema: { tags, operationId: 'listWebhooks', summary: 'List the webhooks', response: { 200: Page(Webhook) } },
    },
    () => ({ items: webhooks.list(), next: null }),
  );

  api.delete(
    '/webhooks/:id',
    {
      schema: {
        tags,
        operationId: 'deleteWebhook',
        summary: 'Delete a webhook, with the messages that wait for it',
        params: IdParam,
        response: { 204: NoContent },
      },
    },
    async ({ params }, reply) => {
      webhooks.delete(params.id);
      return reply.code(204).send(null);
    },
  );
}
