import { join } from 'node:path';
import {
  AnalyzedTask,
  AnalyzeRequest,
  Frame,
  LIMITS,
  Mark,
  MarkRequest,
  Page,
  PageQuery,
  Recording,
  RecordingRequest,
  TaskPreview,
} from '@reprise/schema';
import { notFound } from '../../http/problems.ts';
import { type Api, FileName, fileResponse, IdParam, NoContent, sendImmutablePicture } from '../../http/route.ts';
import type { RecordingAnalyzer } from './analyzer.ts';
import type { RecordingController } from './controller.ts';
import type { RecordingStore } from './store.ts';

const tags = ['recordings'];

function withLinks(id: string, frame: Frame): Frame {
  const link = (name?: string) => name && `/recordings/${id}/screenshots/${name}`;
  return { ...frame, screenshots: { full: link(frame.screenshots.full), window: link(frame.screenshots.window) } };
}

interface Dependencies {
  recordings: RecordingStore;
  controller: RecordingController;
  analyzer: RecordingAnalyzer;
}

export function recordingRoutes(api: Api, { recordings, controller, analyzer }: Dependencies): void {
  api.post(
    '/recordings',
    {
      schema: {
        tags,
        operationId: 'startRecording',
        summary: 'Start a recording',
        description: 'It answers once input is being captured.',
        body: RecordingRequest,
        response: { 201: Recording },
      },
    },
    async ({ body }, reply) => reply.code(201).send(await controller.start(body)),
  );

  api.post(
    '/recordings/:id/stop',
    {
      schema: {
        tags,
        operationId: 'stopRecording',
        summary: 'Stop a recording',
        description: 'It answers once every frame is on disk.',
        params: IdParam,
        response: { 200: Recording },
      },
    },
    ({ params }) => controller.stop(params.id),
  );

  api.post(
    '/recordings/:id/marks',
    {
      schema: {
        tags,
        operationId: 'markRecording',
        summary: 'Make a step of what is under the pointer, or pause or resume a recording',
        params: IdParam,
        body: MarkRequest,
        response: { 201: Mark },
      },
    },
    async ({ params, body }, reply) => reply.code(201).send(await controller.mark(params.id, body)),
  );

  api.get(
    '/recordings',
    {
      schema: {
        tags,
        operationId: 'listRecordings',
        summary: 'List the recordings',
        querystring: PageQuery,
        response: { 200: Page(Recording) },
      },
    },
    ({ query }) => recordings.list(query),
  );

  api.get(
    '/recordings/:id',
    {
      schema: {
        tags,
        operationId: 'getRecording',
        summary: 'Get a recording',
        params: IdParam,
        response: { 200: Recording },
      },
    },
    ({ params }) => recordings.get(params.id),
  );

  api.delete(
    '/recordings/:id',
    {
      schema: {
        tags,
        operationId: 'deleteRecording',
        summary: 'Delete a recording; its tasks stay',
        params: IdParam,
        response: { 204: NoContent },
      },
    },
    async ({ params }, reply) => {
      await recordings.delete(params.id);
      return reply.code(204).send(null);
    },
  );

  api.get(
    '/recordings/:id/frames',
    {
      schema: {
        tags,
        operationId: 'listFrames',
        summary: "List a recording's frames in the order in which they happened",
        description: 'The `index` of a frame is also the `cursor` of those after it.',
        params: IdParam,
        querystring: PageQuery.extend({ limit: PageQuery.shape.limit.unwrap().default(LIMITS.pageSize) }),
        response: { 200: Page(Frame) },
      },
    },
    async ({ params, query: { cursor = 0, limit } }) => {
      const { id } = recordings.get(params.id);
      const rest = (await recordings.frames(id)).filter(({ index }) => index > cursor);
      const items = rest.slice(0, limit).map((frame) => withLinks(id, frame));
      return { items, next: rest.length > limit ? String(items.at(-1)?.index) : null };
    },
  );

  api.get(
    '/recordings/:id/screenshots/:name',
    {
      schema: {
        tags,
        operationId: 'getFrameScreenshot',
        summary: "Get a frame's screenshot or, as `<image>.png`, the picture of its target",
        params: IdParam.extend({ name: FileName }),
        response: { 200: fileResponse('image/*', 'The picture') },
      },
    },
    ({ params: { id, name } }, reply) => {
      if (!/\.(png|jpe?g)$/.test(name)) notFound('picture', name);
      return sendImmutablePicture(reply, join(recordings.dirOf(recordings.get(id).id), name));
    },
  );

  api.post(
    '/recordings/:id/analyze',
    {
      schema: {
        tags,
        operationId: 'analyzeRecording',
        summary: 'Make a task of a recording',
        description:
          'Analyzing it again, under the same name or none, makes a new version of that task, which keeps its parameters and notes. `analysis.losses` lists the edits that it lacks.',
        params: IdParam,
        body: AnalyzeRequest,
        response: { 200: TaskPreview, 201: AnalyzedTask },
      },
    },
    async ({ params, body, caller }, reply) => {
      const preview = await analyzer.preview(params.id, body);
      return body.save ? reply.code(201).send(analyzer.save(preview, body, caller?.name)) : preview;
    },
  );
}
