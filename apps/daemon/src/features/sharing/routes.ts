import { ImportedTask, SharedTask, TaskName } from '@reprise/schema';
import { z } from 'zod';
import { type Api, Flag, isOn, TaskParam } from '../../http/route.ts';
import { exportTask, type SharingDependencies } from './export.ts';
import { importTask } from './import.ts';

const tags = ['tasks'];

export function sharingRoutes(api: Api, deps: SharingDependencies): void {
  api.get(
    '/tasks/:id/export',
    {
      schema: {
        tags,
        operationId: 'exportTask',
        summary: 'Get a task with its images, as one file',
        params: TaskParam,
        response: { 200: SharedTask },
      },
    },
    ({ params }) => exportTask(deps, deps.tasks.get(params.id)),
  );

  api.post(
    '/tasks/import',
    {
      schema: {
        tags,
        operationId: 'importTask',
        summary: 'Make a task of an exported file',
        description: 'It runs nothing. With `preview`, it only shows the task and the commands that it would start.',
        querystring: z.strictObject({
          name: TaskName.optional().describe('Another name for it'),
          replace: Flag.describe('Make a new version of the task that has its name'),
          preview: Flag,
        }),
        body: SharedTask,
        response: { 200: ImportedTask, 201: ImportedTask },
      },
    },
    async ({ body, query: { name, replace, preview }, caller }, reply) => {
      const task = await importTask(deps, body, {
        name,
        replace: isOn(replace),
        save: !isOn(preview),
        by: caller?.name,
      });
      return reply.code(isOn(preview) ? 200 : 201).send(task);
    },
  );
}
