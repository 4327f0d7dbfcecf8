// Stored secrets, uploaded files, narrow tokens and webhooks.
import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { SecretName } from './param.ts';
import { Run, RunStatus } from './run.ts';

export const SecretInfo = z.object({ name: SecretName, updatedAt: z.iso.datetime() }).meta({ id: 'Secret' });
export type SecretInfo = z.infer<typeof SecretInfo>;

export const UploadedFile = z.object({ id: z.string(), name: z.string(), size: z.int() }).meta({ id: 'UploadedFile' });
export type UploadedFile = z.infer<typeof UploadedFile>;

export const TokenRequest = z
  .strictObject({
    name: SecretName,
    run: z.array(z.string().min(1).max(LIMITS.nameLength)).min(1).max(1000).describe('The tasks that it may start'),
  })
  .meta({ id: 'TokenRequest' });
export type TokenRequest = z.infer<typeof TokenRequest>;

export const TokenInfo = z.object({ ...TokenRequest.shape, createdAt: z.iso.datetime() }).meta({ id: 'Token' });
export type TokenInfo = z.infer<typeof TokenInfo>;

export const NewToken = TokenInfo.extend({ token: z.string().describe('It is shown only this once') });
export type NewToken = z.infer<typeof NewToken>;

export const WebhookRequest = z
  .strictObject({
    url: z.url({ protocol: /^https?$/, error: 'it starts with http:// or https://' }).max(2000),
    status: z
      .array(RunStatus.exclude(['queued', 'running']))
      .min(1)
      .optional()
      .describe('The endings to tell of; by default all'),
  })
  .meta({ id: 'WebhookRequest' });
export type WebhookRequest = z.infer<typeof WebhookRequest>;

export const Webhook = z
  .object({
    id: z.string(),
    ...WebhookRequest.shape,
    createdAt: z.iso.datetime(),
    pending: z.int().describe('How many messages wait to be delivered'),
    lastError: z.string().nullable().describe('Why the last attempt failed, if it did'),
  })
  .meta({ id: 'Webhook' });
export type Webhook = z.infer<typeof Webhook>;

export const NewWebhook = Webhook.extend({ secret: z.string().describe('The key of its signatures, shown only once') });
export type NewWebhook = z.infer<typeof NewWebhook>;

export const WebhookMessage = z.object({ type: z.literal('run.finished'), timestamp: z.iso.datetime(), data: Run });
export type WebhookMessage = z.infer<typeof WebhookMessage>;
