import { createHash } from 'node:crypto';
import { constants, mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** The files that runs gave back: a folder for each run. */
export class ArtifactStore {
  constructor(private readonly dir: string) {}

  /** A name comes from another machine, so it is never a part of a path here. */
  fileOf(runId: string, name: string): string {
    return join(this.dir, runId, createHash('sha256').update(name).digest('hex'));
  }

  /** Writing the same chunk again does no harm, so a worker may repeat it. */
  async writeChunk(runId: string, name: string, offset: number, bytes: Buffer): Promise<void> {
    await mkdir(join(this.dir, runId), { recursive: true, mode: 0o700 });
    const file = await open(this.fileOf(runId, name), constants.O_WRONLY | constants.O_CREAT, 0o600);
    const { bytesWritten } = await file.write(bytes, 0, bytes.length, offset).finally(() => file.close());
    if (bytesWritten < bytes.length) throw new Error('the disk is full');
  }

  deleteOf(runId: string): Promise<void> {
    return rm(join(this.dir, runId), { recursive: true, force: true });
  }
}
