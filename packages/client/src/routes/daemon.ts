import type { About, Health } from '@reprise/schema';
import type { Http } from '../http.ts';

export const daemonCalls = (http: Http) => ({
  about: async () => http.json<About>('GET', '/about'),

  /** Also resolves for a daemon that can take no work. The answer's `down` then says why. */
  health: async () => http.json<Health>('GET', '/health', { acceptStatus: 503 }),

  /** A ticket that a browser can trade for this client's token, once. */
  createSignInTicket: async () => (await http.json<{ ticket: string }>('POST', '/tickets')).ticket,

  /** Resolves with the token that made the ticket. */
  redeemSignInTicket: async (ticket: string) =>
    (await http.json<{ token: string }>('POST', '/tickets/redeem', { body: { ticket } })).token,
});
