import { randomUUID } from 'node:crypto';
import { createWriteStream, mkdirSync, readdirSync, statSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { LIMITS, type UploadedFile } from '@reprise/schema';
import { z } from 'zod';
import { ApiError } from '../../http/problems.ts';
import { CHUNK_BYTES } from '../../protocol/fleet.ts';

/** A day longer than a run may stay queued. */
const KEPT_MS = LIMITS.queueTimeoutMs + 24 * 3_600_000;

export const tooLarge = (): ApiError =>
  new ApiError('too_large', `A file has at most ${LIMITS.fileBytes / 2 ** 20} MB`);

async function* withinLimit(body: Readable): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw tooLarge();
    yield chunk;
  }
}

/** The files that callers hand to runs: a folder for each, named by its id. */
export class UploadStore {
  constructor(private readonly dir: string) {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
  }

  async put(name: string, body: Readable): Promise<UploadedFile> {
    const id = randomUUID();
    const partial = join(this.dir, `${id}.new`);
    await mkdir(partial, { mode: 0o700 });
    try {
      await pipeline(withinLimit(body), createWriteStream(join(partial, name), { mode: 0o600 }));
      await rename(partial, join(this.dir, id));
    } finally {
      // What is left of a refused body has to be read, or the next request on its connection would wait for ever.
      body.resume();
      await rm(partial, { recursive: true, force: true });
    }
    return this.find(id) as UploadedFile;
  }

  find(id: string): UploadedFile | undefined {
    if (!z.uuid().safeParse(id).success || !statSync(join(this.dir, id), { throwIfNoEntry: false })) return undefined;
    const [name = ''] = readdirSync(join(this.dir, id));
    return { id, name, size: statSync(join(this.dir, id, name)).size };
  }

  /** Its time to expire begins anew. */
  markUsed(id: string): Promise<void> {
    return utimes(join(this.dir, id), new Date(), new Date());
  }

  async readChunk({ id, name }: UploadedFile, offset: number): Promise<Buffer> {
    const file = await open(join(this.dir, id, name));
    const { buffer, bytesRead } = await file
      .read(Buffer.alloc(CHUNK_BYTES), 0, CHUNK_BYTES, offset)
      .finally(() => file.close());
    return buffer.subarray(0, bytesRead);
  }

  async prune(): Promise<void> {
    for (const name of await readdir(this.dir)) {
      const folder = join(this.dir, name);
      if (Date.now() - (await stat(folder)).mtimeMs > KEPT_MS) await rm(folder, { recursive: true, force: true });
    }
  }
}
