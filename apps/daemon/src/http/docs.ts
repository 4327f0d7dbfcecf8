import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { Problem } from '@reprise/schema';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { VERSION } from '../config/version.ts';

const FAILURE = { description: 'What went wrong', content: { 'application/problem+json': { schema: Problem } } };

interface Operation {
  requestBody?: { required?: boolean; content: Record<string, unknown> };
}
type Document = { paths: Record<string, Record<string, Operation>>; components: { schemas: Record<string, unknown> } };

/**
 * The generator writes each named schema twice, as an input and as an output, so those that no route uses are removed.
 */
function dropUnusedSchemas({ paths, components }: Document): void {
  const namesIn = (part: unknown) => JSON.stringify(part).match(/(?<="#\/components\/schemas\/)[^"]+/g) ?? [];
  const used = new Set(namesIn(paths));
  for (const name of used) for (const inner of namesIn(components.schemas[name])) used.add(inner);
  components.schemas = Object.fromEntries([...used].sort().map((name) => [name, components.schemas[name]]));
}

/**
 * The OpenAPI document, made from the routes' schemas, and its interactive page at /docs. Call it before any route is
 * added.
 */
export async function serveDocs(app: FastifyInstance): Promise<void> {
  const optionalBodies = new Set<string>();
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Reprise',
        version: VERSION,
        description: 'Record a task on a Linux desktop once, and replay it on demand.',
        license: { name: 'MIT', identifier: 'MIT' },
      },
      servers: [{ url: '/' }],
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
    transform(input) {
      const { schema, route, url } = input;
      if (!schema?.summary) return { url, schema: { hide: true } };
      if (schema.body instanceof z.ZodType && schema.body.safeParse({}).success) {
        optionalBodies.add(`${route.method} ${url.replace(/:(\w+)/g, '{$1}')}`.toLowerCase());
      }
      const response = { ...(schema.response as object), default: FAILURE };
      return jsonSchemaTransform({
        ...input,
        schema: { ...schema, response, ...(route.config?.public && { security: [] }) },
      });
    },
    transformObject(input) {
      const document = jsonSchemaTransformObject(input);
      for (const [path, operations] of Object.entries((document as Document).paths)) {
        for (const [method, { requestBody }] of Object.entries(operations)) {
          if (requestBody) requestBody.required = !optionalBodies.has(`${method} ${path}`.toLowerCase());
        }
      }
      dropUnusedSchemas(document as Document);
      return document;
    },
  });
  await app.register(async (docs) => {
    docs.addHook('onRoute', (route) => {
      route.config = { ...route.config, public: true };
    });
    await docs.register(swaggerUi, {
      routePrefix: '/docs',
      theme: { title: 'Reprise API' },
      uiConfig: { layout: 'BaseLayout' },
    });
  });
}
