import { Page, PageQuery, Run, RunRequest, RunStatus } from '@reprise/schema';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { narrowedTo } from '../../http/guard.ts';
import { notFound } from '../../http/problems.ts';
import {
  type Api,
  FileName,
  Flag,
  fileResponse,
  IdParam,
  isOn,
  NoContent,
  sendImmutablePicture,
  TaskParam,
} from '../../http/route.ts';
import type { EventLog } from '../events/log.ts';
import { toJunit } from '../reports/junit.ts';
import type { TaskStore } from '../tasks/store.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { RunDisposal } from './disposal.ts';
import type { ScreenshotStore } from './screenshots.ts';
import type { RunStore } from './store.ts';
import type { Watchdog } from './watchdog.ts';

const CANCEL_WAIT_MS = 3000;

const tags = ['runs'];
const Wait = z.strictObject({ wait: Flag.describe('Answer when the run has ended') });

interface Dependencies {
  runs: RunStore;
  tasks: TaskStore;
  events: EventLog;
  dispatcher: Dispatcher;
  watchdog: Watchdog;
  screenshots: ScreenshotStore;
  disposal: RunDisposal;
}

export function runRoutes(
  api: Api,
  { runs, tasks, events, dispatcher, watchdog, screenshots, disposal }: Dependencies,
): void {
  /** Resolves when the run has ended, the caller has gone, or the time is up. */
  function untilEnded(id: string, reply: FastifyReply, timeoutMs?: number): Promise<void> {
    return new Promise((resolve) => {
      if (runs.hasEnded(id)) return resolve();
      const done = () => {
        unwatch();
        clearTimeout(timer);
        resolve();
      };
      const unwatch = events.watch(id, () => runs.hasEnded(id) && done());
      const timer = timeoutMs === undefined ? undefined : setTimeout(done, timeoutMs);
      reply.raw.once('close', done);
    });
  }

  api.post(
    '/tasks/:id/runs',
    {
      schema: {
        tags,
        operationId: 'startRun',
        summary: 'Start a run',
        params: TaskParam,
        querystring: Wait,
        headers: z.looseObject({
          'idempotency-key': z
            .string()
            .min(1)
            .max(255)
            .optional()
            .describe('With one task, the same key gives the same run'),
        }),
        body: RunRequest,
        response: { 200: Run, 202: Run },
      },
    },
    async ({ params, query, headers, body, caller }, reply) => {
      const run = dispatcher.submit(tasks.get(params.id), body, headers['idempotency-key'], caller);
      reply.header('location', `/runs/${run.id}`);
      if (!isOn(query.wait)) return reply.code(202).send(run);
      await untilEnded(run.id, reply);
      return runs.get(run.id);
    },
  );

  api.get(
    '/runs',
    {
      schema: {
        tags,
        operationId: 'listRuns',
        summary: 'List the runs',
        querystring: PageQuery.extend({
          task: z.string().optional().describe("A task's id or name"),
          status: RunStatus.optional(),
        }),
        response: { 200: Page(Run) },
      },
    },
    ({ query: { task, ...filters }, caller }) => {
      const query = { ...filters, own: narrowedTo(caller) };
      if (task === undefined) return runs.list(query);
      const taskId = tasks.find(task)?.id;
      // The runs of a deleted task are still found by its id.
      if (!taskId && !query.own && !runs.list({ taskId: task, limit: 1 }).items.length) notFound('task', task);
      return runs.list({ ...query, taskId: taskId ?? task });
    },
  );

  api.get(
    '/runs/:id',
    {
      schema: {
        tags,
        operationId: 'getRun',
        summary: 'Get a run',
        params: IdParam,
        querystring: Wait,
        response: { 200: Run },
      },
    },
    async ({ params: { id }, query }, reply) => {
      if (isOn(query.wait)) await untilEnded(id, reply);
      return runs.get(id);
    },
  );

  api.post(
    '/runs/:id/cancel',
    {
      schema: {
        tags,
        operationId: 'cancelRun',
        summary: 'Cancel a run',
        description: '200 once it has ended, in whatever way; 202 if its desktop has yet to stop.',
        params: IdParam,
        response: { 200: Run, 202: Run },
      },
    },
    async ({ params: { id } }, reply) => {
      watchdog.cancel(id);
      await untilEnded(id, reply, CANCEL_WAIT_MS);
      return reply.code(runs.hasEnded(id) ? 200 : 202).send(runs.get(id));
    },
  );

  api.post(
    '/tasks/:id/runs/cancel',
    {
      schema: {
        tags,
        operationId: 'cancelQueuedRuns',
        summary: "Cancel all of a task's runs that are still queued",
        params: TaskParam,
        response: { 200: z.object({ cancelled: z.int().describe('How many there were') }) },
      },
    },
    ({ params }) => {
      const ids = runs.queuedOf(tasks.get(params.id).id);
      // One transaction, because each would wait for the disk.
      tasks.atomically(() => {
        for (const id of ids) watchdog.cancel(id);
      });
      return { cancelled: ids.length };
    },
  );

  api.delete(
    '/runs/:id',
    {
      schema: {
        tags,
        operationId: 'deleteRun',
        summary: 'Delete a run that has ended, with its events, screenshots and artifacts',
        params: IdParam,
        response: { 204: NoContent },
      },
    },
    async ({ params }, reply) => {
      await disposal.delete(params.id);
      return reply.code(204).send(null);
    },
  );

  api.get(
    '/runs/:id/junit.xml',
    {
      schema: {
        tags,
        operationId: 'getRunJunit',
        summary: 'Get a run as JUnit XML',
        params: IdParam,
        response: { 200: fileResponse('application/xml', 'A suite named after the task, with a case for each step') },
      },
    },
    ({ params }, reply) => reply.type('application/xml; charset=utf-8').send(toJunit([{ run: runs.get(params.id) }])),
  );

  api.get(
    '/runs/:id/screenshots/:name',
    {
      schema: {
        tags,
        operationId: 'getRunScreenshot',
        summary: "Get a screenshot that one of the run's steps names",
        params: IdParam.extend({ name: FileName }),
        response: { 200: fileResponse('image/jpeg', 'The whole screen') },
      },
    },
    ({ params: { id, name } }, reply) => {
      runs.requireExists(id);
      return sendImmutablePicture(reply, screenshots.fileOf(id, name));
    },
  );
}
