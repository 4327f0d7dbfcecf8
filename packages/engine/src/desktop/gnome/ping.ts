// Finds out when an app has processed the input that was sent to it.
import { Progress } from '../../progress.ts';
import type { Display, Windows } from '../ports/display.ts';
import { activityOf, MIN_ANSWER_MS, waitUntilAsleep } from '../process-activity.ts';
import { openDisplay } from '../x11/display.ts';
import type { WindowModel } from './window-model.ts';

const FROZEN_POLL_MS = 50;

export class Pinger {
  #xwayland?: Promise<Display | undefined>;

  /** `env` names the session's Xwayland. */
  constructor(
    private readonly model: WindowModel,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  ping: Windows['ping'] = async (progress, id) => {
    const { model } = this;
    await model.sync();
    const { pid, xid } = model.reported(id) ?? {};
    const deadline = new Progress(Math.max(progress.remainingMs, MIN_ANSWER_MS), progress.signal);
    const xwayland = xid && (await this.#openXwayland());
    if (xid && xwayland) return xwayland.windows.ping(deadline, xid);

    // The Shell pings Wayland apps too, but tells only of one that has been silent for seconds, and never of an answer.
    while (model.reported(id)?.frozen) {
      if (deadline.expired) return 'silent';
      await deadline.sleep(FROZEN_POLL_MS);
    }
    // Toolkits handle input in their main thread. A browser's other threads are hardly ever all asleep.
    const activity = () => (pid && model.get(id) ? activityOf(pid, 'main') : undefined);
    const outcome = await waitUntilAsleep(deadline, activity, model.sync);
    return !model.get(id) ? 'answered' : outcome === 'timed out' ? 'silent' : 'unsupported';
  };

  async close(): Promise<void> {
    await (await this.#xwayland)?.close();
  }

  /** The Shell starts Xwayland when something connects to it, so this is done only once an app runs there. */
  #openXwayland(): Promise<Display | undefined> {
    const forget = (): undefined => {
      this.#xwayland = undefined;
    };
    this.#xwayland ??= openDisplay(this.env).then((display) => {
      void display.lost.then(forget);
      return display;
    }, forget);
    return this.#xwayland;
  }
}
