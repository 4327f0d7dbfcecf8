// Moves files between a run's owner and the desktop that does it, which may be another machine.
import { createReadStream } from 'node:fs';
import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, messageOf } from '@reprise/engine/failure';
import type { ArtifactFile } from '@reprise/engine/replay/types';
import type { Artifact, UploadedFile } from '@reprise/schema';
import { CHUNK_BYTES, type FleetCalls } from '../protocol/fleet.ts';
import type { Rpc } from '../protocol/rpc.ts';

/** Long enough for the owner or Redis to restart. */
const RETRY_MS = 60_000;

export class FileTransfer {
  /** Those that have arrived whole. */
  readonly sent: Artifact[] = [];

  constructor(
    private readonly rpc: Rpc<FleetCalls>,
    private readonly owner: string,
    private readonly runId: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Fetches the files of parameters into a folder, and gives their paths by the parameters' names. */
  async fetch(files: Record<string, UploadedFile>, dir: string): Promise<Record<string, string>> {
    const paths: Record<string, string> = {};
    for (const [i, [param, { name, size }]] of Object.entries(files).entries()) {
      const path = join(dir, String(i + 1), name);
      await mkdir(join(dir, String(i + 1)), { recursive: true, mode: 0o700 });
      await writeFile(path, '');
      for (let offset = 0; offset < size; offset += CHUNK_BYTES) {
        const chunk = await this.#persist(() => this.rpc.call(this.owner, 'readFile', { ...this.#run, param, offset }));
        await appendFile(path, Buffer.from(chunk, 'base64'));
      }
      paths[param] = path;
    }
    return paths;
  }

  async send({ name, path }: ArtifactFile): Promise<void> {
    let offset = 0;
    const write = async (bytes: Buffer) => {
      await this.#persist(() =>
        this.rpc.call(this.owner, 'writeArtifact', { ...this.#run, name, offset, data: bytes.toString('base64') }),
      );
      offset += bytes.length;
    };
    for await (const bytes of createReadStream(path, { highWaterMark: CHUNK_BYTES })) await write(bytes);
    if (!offset) await write(Buffer.alloc(0));
    this.sent.push({ name, size: offset });
  }

  get #run() {
    return { runId: this.runId, worker: this.rpc.address };
  }

  /** A `Failure` is the owner's own answer. Any other error may mean that it is only away. */
  async #persist<T>(call: () => Promise<T>): Promise<T> {
    for (const deadline = performance.now() + RETRY_MS; ; await sleep(200)) {
      this.signal.throwIfAborted();
      try {
        return await call();
      } catch (error) {
        if (error instanceof Failure) throw error;
        if (performance.now() > deadline)
          throw new Failure('internal', `A file could not be passed on: ${messageOf(error)}`);
      }
    }
  }
}
