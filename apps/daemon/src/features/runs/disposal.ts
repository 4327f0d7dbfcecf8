import { setImmediate } from 'node:timers/promises';
import type { ArtifactStore } from '../files/artifacts.ts';
import type { ScreenshotStore } from './screenshots.ts';
import type { RunStore } from './store.ts';

/** Deletes runs with all that belongs to them. */
export class RunDisposal {
  constructor(private readonly stores: { runs: RunStore; screenshots: ScreenshotStore; artifacts: ArtifactStore }) {}

  /** The files go first, so that a crash leaves none that no run names. */
  async delete(id: string): Promise<void> {
    const { runs, screenshots, artifacts } = this.stores;
    runs.requireEnded(id);
    await Promise.all([screenshots.deleteOf(id), artifacts.deleteOf(id)]);
    runs.delete(id);
  }

  async deleteEndedBefore(time: Date): Promise<void> {
    for (const id of this.stores.runs.endedBefore(time)) {
      if (this.stores.runs.stateOf(id)) await this.delete(id);
      await setImmediate();
    }
  }
}
