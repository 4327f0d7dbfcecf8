import type {
  NewToken,
  NewWebhook,
  Page,
  SecretInfo,
  TokenInfo,
  TokenRequest,
  Webhook,
  WebhookRequest,
} from '@reprise/schema';
import type { Http } from '../http.ts';
import { secretPath, tokenPath, webhookPath } from './paths.ts';

export const secretCalls = (http: Http) => ({
  /** Only their names. No call gives a value back. */
  listAll: async () => (await http.json<Page<SecretInfo>>('GET', '/secrets')).items,

  set: async (name: string, value: string) => void (await http.request('PUT', secretPath(name), { body: { value } })),

  delete: async (name: string) => void (await http.request('DELETE', secretPath(name))),
});

export const tokenCalls = (http: Http) => ({
  listAll: async () => (await http.json<Page<TokenInfo>>('GET', '/tokens')).items,

  /** The answer has the token itself, which is never shown again. */
  create: async (body: TokenRequest) => http.json<NewToken>('POST', '/tokens', { body }),

  delete: async (name: string) => void (await http.request('DELETE', tokenPath(name))),
});

export const webhookCalls = (http: Http) => ({
  listAll: async () => (await http.json<Page<Webhook>>('GET', '/webhooks')).items,

  /** The answer has the key of its signatures, which is never shown again. */
  create: async (body: WebhookRequest) => http.json<NewWebhook>('POST', '/webhooks', { body }),

  delete: async (id: string) => void (await http.request('DELETE', webhookPath(id))),
});
