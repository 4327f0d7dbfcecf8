// Finds out when an app has processed the input that was sent to it.

import { randomInt } from 'node:crypto';
import { intersect } from '../../../geometry.ts';
import { Progress } from '../../../progress.ts';
import { activityOf, MAX_IDLE_WAIT_MS, MIN_ANSWER_MS, waitUntilAsleep } from '../../process-activity.ts';
import type { Damage } from '../screen/damage.ts';
import type { Connection } from '../server/connection.ts';
import type { WindowModel } from './window-model.ts';

const CLIENT_MESSAGE = 33;
const QUIET_MS = 50;
const FIRST_PAINT_MS = 300;

export class Pinger {
  constructor(
    private readonly connection: Connection,
    private readonly model: WindowModel,
    private readonly damage: Damage,
  ) {}

  /** A window that closes counts as having answered, because the input may be what closed it. */
  async ping(progress: Progress, id: number): Promise<'answered' | 'unsupported' | 'silent'> {
    if (!this.model.get(id)) await this.model.sync();
    if (!this.model.get(id)) return 'answered';
    const deadline = new Progress(Math.max(progress.remainingMs, MIN_ANSWER_MS), progress.signal);
    if (!this.model.answersPings(id)) return (await this.waitUntilIdle(deadline, id)) ? 'unsupported' : 'silent';
    const { connection } = this;
    const { WM_PROTOCOLS, _NET_WM_PING } = await connection.atomsOf(['WM_PROTOCOLS', '_NET_WM_PING']);
    const token = randomInt(1, 2 ** 31);
    const stops: (() => void)[] = [];
    const answered = new Promise<boolean>((resolve) => {
      const isAnswer = (event: Buffer) => event.readUInt32LE(12) === _NET_WM_PING && event.readUInt32LE(16) === token;
      stops.push(
        connection.onEvent((type, event) => type === CLIENT_MESSAGE && isAnswer(event) && resolve(true)),
        this.model.onChange(() => !this.model.get(id) && resolve(true)),
      );
    });
    connection.x.SendClientMessage(id, id, WM_PROTOCOLS, 32, [_NET_WM_PING, token, id], 0);
    try {
      // The sync sends the ping at once, and rejects if the connection is lost.
      await connection.sync();
      while (!(await deadline.within(250).race(answered))) {
        await this.model.sync();
        if (!this.model.get(id)) break;
        if (deadline.expired) return 'silent';
      }
      return 'answered';
    } finally {
      for (const stop of stops) stop();
    }
  }

  /**
   * Waits until the app has seen a change of the keymap. Chromium gets that change on another connection than the keys,
   * and could otherwise decode the first key with the old map.
   */
  async keymapNoticed(progress: Progress, id: number): Promise<boolean> {
    return !this.model.answersPings(id) || (await this.ping(progress, id)) !== 'silent';
  }

  /**
   * Call this before sending keys, and await `taken` afterwards. An app decodes a key with the keymap of the moment at
   * which it reads it. So with `rebinding`, an app that has no ping must also have painted: being idle does not prove
   * that it read the keys.
   */
  expectKeys(id: number, rebinding: boolean) {
    const paint = rebinding && !this.model.answersPings(id) ? this.watchPaint(id) : undefined;
    return {
      taken: async (progress: Progress): Promise<boolean> => {
        await paint?.first(progress.within(FIRST_PAINT_MS));
        return (await this.ping(progress, id)) !== 'silent';
      },
      forget: () => paint?.stop(),
    };
  }

  /**
   * For an app that has no ping. Waits until its process stays asleep during a round trip to the server or, if the
   * process cannot be seen, until it stops painting.
   */
  async waitUntilIdle(progress: Progress, id: number): Promise<boolean> {
    const pid = this.model.get(id)?.pid;
    const deadline = progress.within(MAX_IDLE_WAIT_MS);
    const activity = () => (pid === undefined ? undefined : activityOf(pid));
    const outcome = await waitUntilAsleep(progress, activity, () => this.connection.sync());
    if (outcome !== 'unseen') return outcome === 'asleep';
    const paint = this.watchPaint(id);
    try {
      while (paint.quietMs() < QUIET_MS && !deadline.expired) await deadline.sleep(QUIET_MS - paint.quietMs());
      return true;
    } finally {
      paint.stop();
    }
  }

  private watchPaint(id: number) {
    let last = performance.now();
    let stop = () => {};
    const painted = new Promise<void>((resolve) => {
      stop = this.damage.on((box) => {
        const window = this.model.get(id);
        if (window && !intersect(box, window.box)) return;
        last = performance.now();
        resolve();
      });
    });
    return { first: (progress: Progress) => progress.race(painted), quietMs: () => performance.now() - last, stop };
  }
}
