// Tells when an app has taken the input that was sent to it.
import { randomInt } from 'node:crypto';
import { intersect } from '../../geometry.ts';
import { Progress } from '../../progress.ts';
import type { Connection } from './connection.ts';
import type { Damage } from './damage.ts';
import { sleepMark } from './idle.ts';
import type { WindowModel } from './model.ts';

const CLIENT_MESSAGE = 33;
/** An app that is asked just before a deadline has not failed to answer. */
const LEAST_PATIENCE_MS = 500;
const QUIET_MS = 50;
const FIRST_PAINT_MS = 300;
/** An app that never rests, such as a terminal that is printing, has had time enough after this long. */
const RESTLESS_MS = 1000;

export class Pinger {
  constructor(
    private readonly connection: Connection,
    private readonly model: WindowModel,
    private readonly damage: Damage,
  ) {}

  /** A window that closes has answered. */
  async ping(progress: Progress, id: number): Promise<'answered' | 'unsupported' | 'silent'> {
    if (!this.model.get(id)) await this.model.sync();
    if (!this.model.get(id)) return 'answered';
    const patience = new Progress(Math.max(progress.remainingMs, LEAST_PATIENCE_MS), progress.signal);
    if (!this.model.answersPings(id)) return (await this.rested(patience, id)) ? 'unsupported' : 'silent';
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
      while (!(await patience.within(250).race(answered))) {
        await this.model.sync();
        if (!this.model.get(id)) break;
        if (patience.expired) return 'silent';
      }
      return 'answered';
    } finally {
      for (const stop of stops) stop();
    }
  }

  /** Chromium hears of a new keymap on another connection than of keys, and would read the first key with the old one. */
  async mapTaken(progress: Progress, id: number): Promise<boolean> {
    return !this.model.answersPings(id) || (await this.ping(progress, id)) !== 'silent';
  }

  /**
   * Call it before sending keys. With `rebinding`, an app without pings must also have painted: it reads a key with
   * the map of that moment, and one that sleeps may be waiting for something else than input.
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

  /** Waits until the app's process sleeps through a round trip to the server, or else until it stops painting. */
  async rested(progress: Progress, id: number): Promise<boolean> {
    const pid = this.model.get(id)?.pid;
    const patience = progress.within(RESTLESS_MS);
    for (;;) {
      await this.connection.sync();
      const mark = pid === undefined ? undefined : sleepMark(pid);
      if (pid === undefined || mark === undefined) break;
      await this.connection.sync();
      if (mark !== 'busy' && mark !== 'stopped' && mark === sleepMark(pid)) return true;
      if (progress.expired) return false;
      if (patience.expired && mark !== 'stopped') return true;
      await progress.sleep(patience.expired ? 20 : 1);
    }
    const paint = this.watchPaint(id);
    try {
      while (paint.quietMs() < QUIET_MS && !patience.expired) await patience.sleep(QUIET_MS - paint.quietMs());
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
