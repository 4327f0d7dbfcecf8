import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { LIMITS, UploadedFile } from '@reprise/schema';
import { z } from 'zod';
import { ApiError, notFound } from '../../http/problems.ts';
import { type Api, fileResponse, IdParam } from '../../http/route.ts';
import type { Disk } from '../../system/disk.ts';
import type { RunStore } from '../runs/store.ts';
import type { ArtifactStore } from './artifacts.ts';
import { tooLarge, type UploadStore } from './uploads.ts';

const BYTES = 'application/octet-stream';

const UploadName = z
  .string()
  .min(1)
  .refine((name) => !/^\.\.?$|[/\p{Cc}]/u.test(name), "a file's name has no folder, and no control character")
  .refine((name) => Buffer.byteLength(name) <= 255, 'a name has at most 255 bytes');

interface Dependencies {
  uploads: UploadStore;
  artifacts: ArtifactStore;
  runs: RunStore;
  disk: Disk;
}

export function fileRoutes(api: Api, { uploads, artifacts, runs, disk }: Dependencies): void {
  // In a scope of its own, because every other body is read into memory and parsed.
  void api.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, body, done) => done(null, body));
    (scope as Api).post(
      '/files',
      {
        config: { takesBytes: true },
        schema: {
          tags: ['runs'],
          operationId: 'uploadFile',
          summary: 'Upload a file for a parameter that has `file: true`',
          querystring: z.strictObject({ name: UploadName.describe('What it is called on the desktop') }),
          response: { 201: UploadedFile },
        },
      },
      async ({ query, body, headers }, reply) => {
        if (Number(headers['content-length']) > LIMITS.fileBytes) throw tooLarge();
        if (/^multipart\//i.test(headers['content-type'] ?? ''))
          throw new ApiError(
            'malformed_body',
            `Send the file's bytes as ${BYTES}, as curl's --data-binary does, and not as a form`,
          );
        disk.requireRoom();
        return reply.code(201).send(await uploads.put(query.name, (body as Readable | undefined) ?? Readable.from([])));
      },
    );
  });

  api.get(
    '/runs/:id/artifacts/:name',
    {
      schema: {
        tags: ['runs'],
        operationId: 'getArtifact',
        summary: 'Get a file that the run wrote',
        params: IdParam.extend({ name: z.string() }),
        response: { 200: fileResponse(BYTES, 'The file') },
      },
    },
    ({ params: { id, name } }, reply) => {
      const { size } = runs.artifactsOf(id).find((it) => it.name === name) ?? notFound('artifact', name);
      const encoded = encodeURIComponent(name).replace(/['()*]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
      return reply
        .type(BYTES)
        .headers({ 'content-length': size, 'content-disposition': `attachment; filename*=UTF-8''${encoded}` })
        .send(createReadStream(artifacts.fileOf(id, name)));
    },
  );
}
