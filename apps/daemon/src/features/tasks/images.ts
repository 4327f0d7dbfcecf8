import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Step } from '@reprise/schema';

/** An image that no task uses is kept this long, for a preview that has yet to be saved. */
const UNUSED_MS = 7 * 24 * 3_600_000;

export function imagesIn(steps: Step[]): string[] {
  const ids = steps.flatMap((step) => {
    if (step.action === 'script') return imagesIn(step.fallback ?? []);
    return ['target' in step ? step.target?.image : undefined, 'to' in step ? step.to.image : undefined];
  });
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
    const draft = join(this.dir, `${randomUUID()}.new`);
    await writeFile(draft, png, { mode: 0o600 });
    await rename(draft, this.fileOf(id));
    return id;
  }

  /** Those that are here: a task that was copied as text may name others. */
  async load(ids: string[]): Promise<Record<string, Buffer>> {
    const images: Record<string, Buffer> = {};
    for (let i = 0; i < ids.length; i += 32) {
      const read = async (id: string) => {
        const png = await readFile(this.fileOf(id)).catch(() => undefined);
        if (png) images[id] = png;
      };
      await Promise.all(ids.slice(i, i + 32).map(read));
    }
    return images;
  }

  async prune(used: Set<string>): Promise<void> {
    for (const name of await readdir(this.dir)) {
      const file = join(this.dir, name);
      if (!used.has(name.replace(/\.png$/, '')) && Date.now() - (await stat(file)).mtimeMs > UNUSED_MS) await rm(file);
    }
  }
}
