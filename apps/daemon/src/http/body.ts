import { decodeText } from '@reprise/engine/text/decode';
import { LIMITS } from '@reprise/schema';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ApiError } from './problems.ts';
import { StructureLimits } from './structure-limits.ts';
import { explainIssues, type LineOf } from './validation.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** For a body that came as YAML. */
    lineOf?: LineOf;
  }
}

/** Checks the text before it is parsed, so that a body past a limit never takes up memory as objects. */
function checkJsonLimits(text: string): void {
  const limits = new StructureLimits();
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const char = text[i] as string;
    if (char === '"') quoted = !quoted;
    else if (!quoted) limits.read(char);
    else if (char === '\\') i++;
  }
}

function parseJson(text: string): unknown {
  checkJsonLimits(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    // Only the position is passed on, because V8's message may quote the body, which may hold a secret.
    const where = / at position \d+/.exec((error as Error).message)?.[0] ?? '';
    throw new ApiError(
      'malformed_body',
      `The body is not valid JSON${where}. For YAML, send "Content-Type: application/yaml"`,
    );
  }
}

async function parseBody(request: FastifyRequest, bytes: Buffer): Promise<unknown> {
  const text = decodeText(bytes);
  if (!text.trim()) return undefined;
  if (!/yaml/i.test(request.headers['content-type'] ?? '')) return parseJson(text);
  if (bytes.length > LIMITS.yamlBytes) {
    throw new ApiError('too_large', `A YAML body has at most ${LIMITS.yamlBytes / 2 ** 20} MB`);
  }
  const { parseYaml } = await import('./yaml.ts');
  const schema = request.routeOptions.schema?.body;
  const { value, lineOf } = parseYaml(text, schema instanceof z.ZodType ? schema : z.unknown());
  request.lineOf = lineOf;
  return value;
}

/**
 * A body is read as JSON unless its content type says YAML. A missing one counts as `{}`. The route's schema checks it.
 */
export function acceptBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, parseBody);
  app.addHook('preValidation', async (request) => {
    if (request.routeOptions.schema?.body) request.body ??= {};
  });
  app.setValidatorCompiler<z.ZodType>(({ schema }) => (input) => {
    const { data, error } = schema.safeParse(input);
    return error ? { error: new ApiError('invalid_request', explainIssues(error.issues)) } : { value: data };
  });
  app.setSerializerCompiler(() => (value) => JSON.stringify(value));
}
