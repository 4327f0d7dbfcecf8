import { ImportedTask, SharedTask, TaskName } from '@reprise/schema';
import { z } from 'zod';
import { type Api, Flag, isOn } from '../../http/route.ts';
import type { Services } from '../../services.ts';
import { ByTask } from '../tasks/routes.ts';
import { exportTask, importTask } from './export-import.ts';

const tags = ['tasks'];

export function shareRoutes(api: Api, services: Services): void {
  api.get(
    '/tasks/:id/export',
    {
      schema: {
        tags,
        summary: 'Get a task with its images, as one file',
        params: ByTask,
        response: { 200: SharedTask },
      },
    },
    ({ params }) => exportTask(services, services.tasks.get(params.id)),
  );

  api.post(
    '/tasks/import',
    {
      schema: {
        tags,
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
    async ({ body, query: { name, replace, preview } }, reply) => {
      const task = await importTask(services, body, { name, replace: isOn(replace), save: !isOn(preview) });
      return reply.code(isOn(preview) ? 200 : 201).send(task);
    },
  );
}
