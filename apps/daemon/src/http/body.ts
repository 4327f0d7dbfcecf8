import { LIMITS } from '@reprise/schema';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { decodeText } from '../config/text.ts';
import { ApiError } from './problems.ts';
import { ShapeGauge } from './structure-limits.ts';
import { explainIssues } from './validation.ts';

/** Measured on the text, so that nothing is built from a body that is past a limit. */
function measureJson(text: string): void {
  const gauge = new ShapeGauge();
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const char = text[i] as string;
    if (char === '"') quoted = !quoted;
    else if (!quoted) gauge.read(char);
    else if (char === '\\') i++;
  }
}

function parseJson(text: string): unknown {
  measureJson(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 may quote the body, which may hold a secret.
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
  return parseYaml(text, schema instanceof z.ZodType ? schema : z.unknown());
}

/** Bodies are JSON under any content type but YAML's, may be left out, and are checked by the route's zod schema. */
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
