import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type TaskBody, targetsOf, walkTask } from '@reprise/schema';
import PQueue from 'p-queue';

/** An image that no task uses is kept this long, for a preview that has yet to be saved. */
const UNUSED_MS = 7 * 24 * 3_600_000;
const MOST_OPEN_FILES = 32;

export function imagesIn(...tasks: TaskBody[]): string[] {
  const ids = tasks.flatMap(walkTask).flatMap(({ step }) => targetsOf(step).map(({ image }) => image));
  return [...new Set(ids)].filter((id) => id !== undefined);
}

/** The pictures of targets: PNG files named by their SHA-256. */
export class ImageStore {
  constructor(private readonly dir: string) {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
  }

  fileOf(id: string): string {
    return join(this.dir, `${id}.png`);
  }

  async put(png: Buffer): Promise<string> {
    const id = createHash('sha256').update(png).digest('hex');
    const temporary = join(this.dir, `${randomUUID()}.new`);
    await writeFile(temporary, png, { mode: 0o600 });
    await rename(temporary, this.fileOf(id));
    return id;
  }

  /** Leaves out the images that are not stored here, as those of a task that was copied as text from another daemon. */
  async load(ids: string[]): Promise<Record<string, Buffer>> {
    const images: Record<string, Buffer> = {};
    const read = async (id: string) => {
      const png = await readFile(this.fileOf(id)).catch(() => undefined);
      if (png) images[id] = png;
    };
    await new PQueue({ concurrency: MOST_OPEN_FILES }).addAll(ids.map((id) => () => read(id)));
    return images;
  }

  async prune(used: Set<string>): Promise<void> {
    for (const name of await readdir(this.dir)) {
      const file = join(this.dir, name);
      if (!used.has(name.replace(/\.png$/, '')) && Date.now() - (await stat(file)).mtimeMs > UNUSED_MS) await rm(file);
    }
  }
}
