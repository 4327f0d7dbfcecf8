import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { tokenOf } from '../../http/guard.ts';
import { ApiError } from '../../http/problems.ts';
import type { Api } from '../../http/route.ts';

const VALID_MS = 120_000;

const tags = ['daemon'];
const SignInTicket = z.strictObject({ ticket: z.string().max(100) });

/**
 * A sign-in link stays in the browser's command line and history, so it carries a short-lived ticket and not the token.
 */
export function ticketRoutes(api: Api): void {
  const tokensByTicket = new Map<string, string | undefined>();

  api.post(
    '/tickets',
    {
      schema: {
        tags,
        operationId: 'createTicket',
        summary: 'Make a ticket that signs a browser in',
        description: 'Open `/#ticket=TICKET`. It works once, within two minutes.',
        response: { 201: SignInTicket },
      },
    },
    async (request, reply) => {
      const ticket = randomBytes(32).toString('base64url');
      tokensByTicket.set(ticket, tokenOf(request));
      setTimeout(() => tokensByTicket.delete(ticket), VALID_MS).unref();
      return reply.code(201).send({ ticket });
    },
  );

  api.post(
    '/tickets/redeem',
    {
      config: { public: true },
      bodyLimit: 1024,
      schema: {
        tags,
        operationId: 'redeemTicket',
        summary: 'Trade a ticket for the token that made it',
        body: SignInTicket,
        response: { 200: z.object({ token: z.string() }) },
      },
    },
    ({ body: { ticket } }) => {
      const token = tokensByTicket.get(ticket);
      tokensByTicket.delete(ticket);
      if (!token) throw new ApiError('unauthorized', 'This link is used up or too old');
      return { token };
    },
  );
}
