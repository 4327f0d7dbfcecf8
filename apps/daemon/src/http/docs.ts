import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { Problem } from '@reprise/schema';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { VERSION } from '../config/version.ts';
import { BODY_EXAMPLES } from './examples.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Its body is a file. */
    takesBytes?: boolean;
  }
}

const BYTES = {
  required: true,
  content: { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } },
};
const FAILURE = { description: 'What went wrong', content: { 'application/problem+json': { schema: Problem } } };

interface Operation {
  operationId: string;
  requestBody?: { required?: boolean; content: Record<string, object> };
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

/** Generators of clients take a field that has a default for one that must be given, so the default is put in words. */
function describeDefaults(node: unknown): void {
  if (!node || typeof node !== 'object') return;
  const { properties = {}, required = [] } = node as { properties?: object; required?: unknown };
  for (const [name, field] of Object.entries(properties)) {
    if (!Object.hasOwn(field, 'default') || (Array.isArray(required) && required.includes(name))) continue;
    field.description = [field.description, `By default \`${JSON.stringify(field.default)}\``]
      .filter(Boolean)
      .join('. ');
    delete field.default;
  }
  for (const inner of Object.values(node)) describeDefaults(inner);
}

/** The types that are generated of a union that holds itself do not compile, so the members of such a value are left open. */
function openRecursiveUnions({ components }: Document): void {
  for (const [name, schema] of Object.entries(components.schemas)) {
    for (const choice of (schema as { anyOf?: Record<string, { $ref?: string }>[] }).anyOf ?? []) {
      for (const members of ['items', 'additionalProperties'])
        if (choice[members]?.$ref === `#/components/schemas/${name}`) choice[members] = {};
    }
  }
}

/**
 * The OpenAPI document, made from the routes' schemas, and its interactive page at /docs. Call it before any route is
 * added.
 */
export async function serveDocs(app: FastifyInstance): Promise<void> {
  const optionalBodies = new Set<string>();
  const fileBodies = new Set<string>();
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
      if (!schema.operationId) throw new Error(`${route.method} ${url} has no operationId`);
      if (schema.body instanceof z.ZodType && schema.body.safeParse({}).success) optionalBodies.add(schema.operationId);
      if (route.config?.takesBytes) fileBodies.add(schema.operationId);
      const response = { ...(schema.response as object), default: FAILURE };
      return jsonSchemaTransform({
        ...input,
        schema: { ...schema, response, ...(route.config?.public && { security: [] }) },
      });
    },
    transformObject(input) {
      const document = jsonSchemaTransformObject(input);
      for (const operation of Object.values((document as Document).paths).flatMap((it) => Object.values(it))) {
        const { operationId, requestBody } = operation;
        if (fileBodies.has(operationId)) operation.requestBody = BYTES;
        if (!requestBody) continue;
        requestBody.required = !optionalBodies.has(operationId);
        for (const content of Object.values(requestBody.content))
          Object.assign(content, { example: BODY_EXAMPLES[operationId] });
      }
      describeDefaults(document);
      openRecursiveUnions(document as Document);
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
