import { createHash } from 'node:crypto';
import { link, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import PQueue from 'p-queue';

const MOST_REMEMBERED = 10_000;
/** ext4 allows a file 65,000 names, and a backup that is being made doubles those that it has. */
const MOST_NAMES = 20_000;

interface Content {
  newestFile: string;
  names: number;
}

/**
 * Writes files that never change. One whose content was written lately becomes a hard link to that file, so the file
 * system frees the content when its last name is deleted.
 */
export class LinkedFiles {
  /** By hash, with the one that was used last at the end. */
  readonly #contents = new Map<string, Content>();
  readonly #writes = new PQueue({ concurrency: 1 });

  constructor(private readonly mostNames = MOST_NAMES) {}

  /** `isNewInFolder` is false only if another file of its folder is known to hold the same bytes on the disk. */
  write(file: string, bytes: Buffer): Promise<{ isNewInFolder: boolean }> {
    return this.#writes.add(() =>
      this.#create(file, bytes).catch(async (error: NodeJS.ErrnoException) => {
        if (error.code !== 'EEXIST') throw error;
        // Writing into the file would change it under its other names too.
        await rm(file);
        for (const [hash, { newestFile }] of this.#contents) if (newestFile === file) this.#contents.delete(hash);
        return this.#create(file, bytes);
      }),
    );
  }

  async #create(file: string, bytes: Buffer): Promise<{ isNewInFolder: boolean }> {
    const hash = createHash('sha256').update(bytes).digest('base64');
    const known = this.#contents.get(hash);
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    // The earlier file may have been deleted, and some file systems have no hard links.
    const isLinked =
      known !== undefined &&
      known.names < this.mostNames &&
      (await link(known.newestFile, file).then(
        () => true,
        () => false,
      ));
    if (!isLinked) await writeFile(file, bytes, { mode: 0o600, flag: 'wx' });
    this.#contents.delete(hash);
    this.#contents.set(hash, { newestFile: file, names: isLinked ? known.names + 1 : 1 });
    if (this.#contents.size > MOST_REMEMBERED) this.#contents.delete(this.#contents.keys().next().value as string);
    return { isNewInFolder: !isLinked || dirname(known.newestFile) !== dirname(file) };
  }
}
