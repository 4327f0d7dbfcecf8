// Reads pixels: through shared memory where the server is local, else over the connection.

import { randomUUID } from 'node:crypto';
import { closeSync, ftruncateSync, openSync, readSync, unlinkSync } from 'node:fs';
import type { Box } from '@reprise/schema';
import PQueue from 'p-queue';
import type { XShm } from 'x11';
import { Failure } from '../../../failure.ts';
import { area } from '../../../geometry.ts';
import { type Connection, ignoreXError } from '../server/connection.ts';

const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;
/** Fewer pixels than this come as fast over the connection. */
const MIN_SHARED_PIXELS = 16_384;

/** Pixels of another depth as four bytes each. */
function toFourBytesPerPixel(data: Buffer, { width, height }: Box, depth: number): Buffer {
  if (depth === 24 || depth === 32) return data;
  if (depth !== 16 && depth !== 30)
    throw new Failure('desktop_unavailable', `A screen of ${depth} bits a pixel cannot be read`);
  const wide = Buffer.alloc(4 * width * height);
  const stride = data.length / height;
  for (let i = 0; i < width * height; i++) {
    const pixel =
      depth === 30 ? data.readUInt32LE(4 * i) : data.readUInt16LE(Math.floor(i / width) * stride + 2 * (i % width));
    wide[4 * i] = depth === 30 ? pixel >> 2 : ((pixel & 31) * 255) / 31;
    wide[4 * i + 1] = depth === 30 ? pixel >> 12 : (((pixel >> 5) & 63) * 255) / 63;
    wide[4 * i + 2] = depth === 30 ? pixel >> 22 : ((pixel >> 11) * 255) / 31;
  }
  return wide;
}

export class PixelReader {
  private shm?: Promise<XShm | undefined>;
  private segment?: { id: number; fd: number; size: number };
  /** There is one shared segment, so reads through it go one at a time. */
  private readonly sharedReads = new PQueue({ concurrency: 1 });

  constructor(private readonly connection: Connection) {
    void connection.lost.then(() => this.sharedReads.onIdle()).then(() => this.segment && closeSync(this.segment.fd));
  }

  /** `box` is relative to the window, and must lie within it. */
  async read(window: number, box: Box): Promise<Buffer> {
    const { connection } = this;
    const shared = area(box) < MIN_SHARED_PIXELS ? undefined : this.sharedReads.add(() => this.readShared(window, box));
    const direct = () =>
      connection.ask<{ data: Buffer }>((done) =>
        connection.x.GetImage(Z_PIXMAP, window, box.x, box.y, box.width, box.height, ALL_PLANES, done),
      );
    return toFourBytesPerPixel((shared && (await shared)) ?? (await direct()).data, box, connection.screen.root_depth);
  }

  private async readShared(window: number, box: Box): Promise<Buffer | undefined> {
    this.shm ??= this.connection.load<XShm>('shm');
    const shm = await this.shm;
    const segment = shm && (await this.segmentOf(shm, 4 * area(box)));
    if (!shm || !segment) return undefined;
    const { size } = await this.connection.ask<{ size: number }>((done) =>
      shm.GetImage(window, box.x, box.y, box.width, box.height, ALL_PLANES, Z_PIXMAP, segment.id, 0, done),
    );
    const data = Buffer.allocUnsafeSlow(size);
    readSync(segment.fd, data, 0, size, 0);
    return data;
  }

  private async segmentOf(shm: XShm, least: number) {
    if (this.segment && this.segment.size >= least) return this.segment;
    if (this.segment) {
      shm.Detach(this.segment.id);
      closeSync(this.segment.fd);
      this.segment = undefined;
    }
    const { screen, x } = this.connection;
    const size = Math.max(least, 4 * screen.pixel_width * screen.pixel_height);
    let fd: number | undefined;
    try {
      const path = `/dev/shm/reprise-${randomUUID()}`;
      fd = openSync(path, 'wx+', 0o600);
      unlinkSync(path);
      ftruncateSync(fd, size);
      const segment = { id: x.AllocID(), fd, size };
      await this.connection.ask<void>((done) => shm.AttachFd(segment.id, segment.fd, false, done));
      this.segment = segment;
    } catch (error) {
      if (fd !== undefined) closeSync(fd);
      this.shm = Promise.resolve(undefined);
      ignoreXError(error);
    }
    return this.segment;
  }
}
