import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyReply,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { notFound } from './problems.ts';

/** What a feature adds its routes to. They need a token, unless their `config` says `public: true`. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const IdParam = z.object({ id: z.string() });
export const TaskParam = z.object({ id: z.string().describe("The task's id or name") });

/** A file name with no slash and no leading dot, so that it cannot lead out of its folder. */
export const FileName = z.string().regex(/^\w[\w.-]{0,199}$/, 'this is no file name');

/** A switch in a query. `?wait` with no value is on. */
export const Flag = z.enum(['true', 'false', '1', '0', '']).optional();
export const isOn = (flag: z.infer<typeof Flag>): boolean => flag === 'true' || flag === '1' || flag === '';

export const NoContent = z.null().describe('Done');

/** Describes an answer that is not JSON. */
export const fileResponse = (type: string, description: string) => ({
  description,
  content: { [type]: { schema: z.unknown() } },
});

export async function sendImmutablePicture(
  reply: FastifyReply,
  file: string,
  read: (file: string) => Promise<Buffer> = readFile,
): Promise<FastifyReply> {
  const bytes = await read(file).catch(() => notFound('picture', basename(file)));
  const type = file.endsWith('.png') ? 'image/png' : 'image/jpeg';
  return reply.type(type).header('cache-control', 'private, max-age=31536000, immutable').send(bytes);
}
