import { warningsOf } from '@reprise/engine/replay/warnings';
import { ImageId, Page, PageQuery, Task, TaskInput, TaskSummary, TaskVersion } from '@reprise/schema';
import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { type Api, fileResponse, NoContent, sendImmutablePicture, TaskParam } from '../../http/route.ts';
import type { TaskWork } from '../large-tasks/task-work.ts';
import { editTask } from './edit.ts';
import type { ImageStore } from './images.ts';
import { taskJsonSchema } from './json-schema.ts';
import type { TaskStore } from './store.ts';

const tags = ['tasks'];
const consumes = ['application/json', 'application/yaml'];
const Reason = z.strictObject({ reason: z.string().min(1).max(1000).optional().describe('Kept with the new version') });

interface Dependencies {
  tasks: TaskStore;
  images: ImageStore;
  taskWork: TaskWork;
}

/** Where the task came as YAML, its warnings name the lines of that. */
const withLines = (task: Task, { lineOf }: FastifyRequest): Task =>
  lineOf && task.warnings.length ? { ...task, warnings: warningsOf(task, lineOf) } : task;

export function taskRoutes(api: Api, { tasks, images, taskWork }: Dependencies): void {
  const config: FastifyContextConfig = {
    async readLargeBody(text, isYaml) {
      const { value, lines } = await taskWork.inOtherProcess('readTask', text, isYaml);
      return { value, lineOf: lines && ((path) => lines.get(String(path)) ?? '') };
    },
  };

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
      config,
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
      const first = await taskWork.on([body], 'firstVersionOfInput', body);
      return reply.code(201).send(withLines(tasks.add(first, query.reason ?? 'Created', caller?.name), request));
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
      const yaml = await taskWork.on([task], 'toYaml', task);
      return reply
        .type('application/yaml; charset=utf-8')
        .serializer(() => yaml)
        .send(task);
    },
  );

  api.put(
    '/tasks/:id',
    {
      config,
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
    async (request) => {
      const { params, body, query, caller } = request;
      const edit = { draft: body, reason: query.reason ?? 'Edited', by: caller?.name, basedOn: body.version };
      return withLines(await editTask({ tasks, taskWork }, tasks.idOf(params.id), edit), request);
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
    ({ params, query }) => tasks.versions(tasks.idOf(params.id), query),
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
    ({ params }) => tasks.version(tasks.idOf(params.id), params.version),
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
      const id = tasks.idOf(params.id);
      const edit = { draft: tasks.version(id, version), reason: `Rolled back to version ${version}`, by: caller?.name };
      return editTask({ tasks, taskWork }, id, edit);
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
