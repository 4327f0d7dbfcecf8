import { hasFormat2Fields } from '@reprise/engine/replay/values/format-fields';
import { migrateFromFormat1 } from '@reprise/engine/replay/values/placeholders';
import { warningsOf } from '@reprise/engine/replay/warnings';
import { ImageId, Page, PageQuery, Task, TaskInput, TaskSummary, TaskVersion } from '@reprise/schema';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ApiError } from '../../http/problems.ts';
import { type Api, fileResponse, NoContent, sendImmutablePicture, TaskParam } from '../../http/route.ts';
import { toYaml } from './draft.ts';
import type { ImageStore } from './images.ts';
import { taskJsonSchema } from './json-schema.ts';
import type { TaskStore } from './store.ts';

const tags = ['tasks'];
const consumes = ['application/json', 'application/yaml'];
const Reason = z.strictObject({ reason: z.string().min(1).max(1000).optional().describe('Kept with the new version') });

interface Dependencies {
  tasks: TaskStore;
  images: ImageStore;
}

/** Where the task came as YAML, its warnings name the lines of that. */
const withLines = (task: Task, { lineOf }: FastifyRequest): Task =>
  lineOf ? { ...task, warnings: warningsOf(task, lineOf) } : task;

export function taskRoutes(api: Api, { tasks, images }: Dependencies): void {
  api.get(
    '/tasks',
    {
      schema: {
        tags,
        operationId: 'listTasks',
        summary: 'List the tasks',
        querystring: PageQuery,
        response: { 200: Page(TaskSummary) },
      },
    },
    ({ query }) => tasks.list(query),
  );

  api.post(
    '/tasks',
    {
      schema: {
        tags,
        operationId: 'createTask',
        summary: 'Create a task',
        consumes,
        querystring: Reason,
        body: TaskInput,
        response: { 201: Task },
      },
    },
    async (request, reply) => {
      const { body, query, caller } = request;
      const draft = body.formatVersion === 1 && !hasFormat2Fields(body) ? migrateFromFormat1(body) : body;
      return reply
        .code(201)
        .send(withLines(tasks.create(draft, query.reason ?? 'Created', body.recordingId, caller?.name), request));
    },
  );

  api.get(
    '/tasks/:id',
    {
      schema: {
        tags,
        operationId: 'getTask',
        summary: 'Get a task',
        description: 'As YAML with `Accept: application/yaml`.',
        params: TaskParam,
        response: { 200: Task },
      },
    },
    async ({ params, headers }, reply) => {
      const task = tasks.get(params.id);
      if (!headers.accept?.includes('yaml')) return task;
      return reply.type('application/yaml; charset=utf-8').serializer(toYaml).send(task);
    },
  );

  api.put(
    '/tasks/:id',
    {
      schema: {
        tags,
        operationId: 'updateTask',
        summary: 'Replace a task with a new version',
        description: 'A body that has a `version` is refused if the task has changed since.',
        consumes,
        params: TaskParam,
        querystring: Reason,
        body: TaskInput,
        response: { 200: Task },
      },
    },
    (request) => {
      const { params, body, query, caller } = request;
      const { id, version } = tasks.get(params.id);
      if ((body.version ?? version) !== version) {
        throw new ApiError('version_conflict', `version: the task is at version ${version}, not ${body.version}`);
      }
      return withLines(tasks.update(id, body, query.reason ?? 'Edited', caller?.name), request);
    },
  );

  api.delete(
    '/tasks/:id',
    {
      schema: {
        tags,
        operationId: 'deleteTask',
        summary: 'Delete a task; its runs stay',
        params: TaskParam,
        response: { 204: NoContent },
      },
    },
    async ({ params }, reply) => {
      tasks.delete(tasks.get(params.id));
      return reply.code(204).send(null);
    },
  );

  api.get(
    '/tasks/:id/versions',
    {
      schema: {
        tags,
        operationId: 'listTaskVersions',
        summary: "List a task's versions, each with its reason and diff",
        params: TaskParam,
        querystring: PageQuery,
        response: { 200: Page(TaskVersion) },
      },
    },
    ({ params, query }) => tasks.versions(tasks.get(params.id).id, query),
  );

  api.get(
    '/tasks/:id/versions/:version',
    {
      schema: {
        tags,
        operationId: 'getTaskVersion',
        summary: 'Get a task as it was',
        params: TaskParam.extend({ version: z.coerce.number().int() }),
        response: { 200: Task },
      },
    },
    ({ params }) => tasks.version(tasks.get(params.id).id, params.version),
  );

  api.post(
    '/tasks/:id/rollback',
    {
      schema: {
        tags,
        operationId: 'rollBackTask',
        summary: 'Make a new version that is the same as an earlier one',
        params: TaskParam,
        body: z.strictObject({ version: z.int().min(1) }),
        response: { 200: Task },
      },
    },
    ({ params, body: { version }, caller }) => {
      const { id } = tasks.get(params.id);
      return tasks.update(id, tasks.version(id, version), `Rolled back to version ${version}`, caller?.name);
    },
  );

  api.get('/task.schema.json', { config: { public: true } }, taskJsonSchema);

  api.get(
    '/images/:id',
    {
      schema: {
        tags,
        operationId: 'getImage',
        summary: 'Get the picture of a target',
        params: z.object({ id: ImageId }),
        response: { 200: fileResponse('image/png', 'The picture') },
      },
    },
    ({ params }, reply) => sendImmutablePicture(reply, images.fileOf(params.id)),
  );
}
