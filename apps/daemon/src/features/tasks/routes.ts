import { ImageId, Page, PageQuery, Task, TaskInput, TaskSummary, TaskVersion } from '@reprise/schema';
import { z } from 'zod';
import { ApiError } from '../../http/problems.ts';
import { type Api, fileResponse, NoContent, sendImmutablePicture, TaskParam } from '../../http/route.ts';
import { toYaml } from './draft.ts';
import type { ImageStore } from './images.ts';
import type { TaskStore } from './store.ts';

const tags = ['tasks'];
const consumes = ['application/json', 'application/yaml'];
const Reason = z.strictObject({ reason: z.string().min(1).max(1000).optional().describe('Kept with the new version') });

interface Dependencies {
  tasks: TaskStore;
  images: ImageStore;
}

export function taskRoutes(api: Api, { tasks, images }: Dependencies): void {
  api.get(
    '/tasks',
    { schema: { tags, summary: 'List the tasks', querystring: PageQuery, response: { 200: Page(TaskSummary) } } },
    ({ query }) => tasks.list(query),
  );

  api.post(
    '/tasks',
    {
      schema: {
        tags,
        summary: 'Create a task',
        consumes,
        querystring: Reason,
        body: TaskInput,
        response: { 201: Task },
      },
    },
    async ({ body, query }, reply) =>
      reply.code(201).send(tasks.create(body, query.reason ?? 'Created', body.recordingId)),
  );

  api.get(
    '/tasks/:id',
    {
      schema: {
        tags,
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
        summary: 'Replace a task with a new version',
        description: 'A body that has a `version` is refused if the task has changed since.',
        consumes,
        params: TaskParam,
        querystring: Reason,
        body: TaskInput,
        response: { 200: Task },
      },
    },
    ({ params, body, query }) => {
      const { id, version } = tasks.get(params.id);
      if ((body.version ?? version) !== version) {
        throw new ApiError('version_conflict', `version: the task is at version ${version}, not ${body.version}`);
      }
      return tasks.update(id, body, query.reason ?? 'Edited');
    },
  );

  api.delete(
    '/tasks/:id',
    { schema: { tags, summary: 'Delete a task; its runs stay', params: TaskParam, response: { 204: NoContent } } },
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
        summary: 'Make a new version that is the same as an earlier one',
        params: TaskParam,
        body: z.strictObject({ version: z.int().min(1) }),
        response: { 200: Task },
      },
    },
    ({ params, body: { version } }) => {
      const { id } = tasks.get(params.id);
      return tasks.update(id, tasks.version(id, version), `Rolled back to version ${version}`);
    },
  );

  api.get(
    '/images/:id',
    {
      schema: {
        tags,
        summary: 'Get the picture of a target',
        params: z.object({ id: ImageId }),
        response: { 200: fileResponse('image/png', 'The picture') },
      },
    },
    ({ params }, reply) => sendImmutablePicture(reply, images.fileOf(params.id)),
  );
}
