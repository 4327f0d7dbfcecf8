import { existsSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiError } from '../http/problems.ts';

const LEAST_FREE_BYTES = 16 * 2 ** 20;
const RESERVE_BYTES = 4 * 2 ** 20;

/** Refuses new work before the disk is full, and keeps a file in reserve whose space lets running work be saved. */
export class Disk {
  readonly #reserve: string;

  constructor(private readonly home: string) {
    this.#reserve = join(home, 'reserve');
  }

  get freeBytes(): number {
    const { bavail, bsize } = statfsSync(this.home);
    return bavail * bsize;
  }

  get fault(): string | undefined {
    const free = this.freeBytes;
    return free < LEAST_FREE_BYTES ? `the disk is full: ${Math.floor(free / 2 ** 20)} MB are free` : undefined;
  }

  requireRoom(): void {
    const { fault } = this;
    if (fault) throw new ApiError('disk_full', `No new work is taken while ${fault}`);
  }

  /** Deletes the reserve file while the disk is full, and writes it again afterwards. */
  updateReserve(): void {
    if (this.fault) rmSync(this.#reserve, { force: true });
    else if (!existsSync(this.#reserve)) writeFileSync(this.#reserve, Buffer.alloc(RESERVE_BYTES), { mode: 0o600 });
  }
}
