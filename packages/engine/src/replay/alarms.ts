// Watches a window, from an input on, for signs that its app has refused or failed.

import type { Effect } from '@reprise/schema';
import type { WindowInfo } from '../desktop/ports/display.ts';
import type { RaisedAlarm } from '../desktop/tree/alarms.ts';
import { alarmKey, alarmsIn } from '../desktop/tree/alarms.ts';
import { hasParent, isManaged, windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { excerpt } from '../text/quote.ts';
import type { RunContext } from './run-context.ts';

/** A dialog or a "Saving…" that stays this long is not a sign of progress. */
const PATIENCE_MS = 3000;

const COMPLAINTS: Record<RaisedAlarm['kind'], (words: string) => string> = {
  alert: (words) => `shows an alert: ${excerpt(words)}`,
  dialog: (words) => `shows a dialog: ${excerpt(words)}`,
  invalid: (words) => `marks ${words ? `the field "${words}"` : 'a field'} as invalid`,
};

async function alarmsOf(progress: Progress, run: RunContext, id: number): Promise<RaisedAlarm[]> {
  const window = run.windows.get(id);
  const tree = window && (await run.desktop.accessibility.look(progress, window));
  return tree ? alarmsIn(tree) : [];
}

export class AlarmWatch {
  #raisedAt?: number;

  private constructor(
    private readonly run: RunContext,
    /** The window that stays when the step's own is a dialog that closes. */
    private readonly window: WindowInfo,
    private readonly effect: Effect | undefined,
    private readonly before: string[],
  ) {}

  /** Call it just before the input. It first asks the watch of the input before. */
  static async begin(
    progress: Progress,
    run: RunContext,
    window: WindowInfo,
    effect: Effect | undefined,
  ): Promise<AlarmWatch> {
    const watched = (effect?.closed && run.windows.get(window.transientFor ?? 0)) || window;
    const earlier = run.alarmWatch;
    const known = await earlier?.assertCalm(progress);
    const now =
      known && earlier && earlier.window.id === watched.id ? known : await alarmsOf(progress, run, watched.id);
    return new AlarmWatch(run, watched, effect, now.map(alarmKey));
  }

  /** Throws if an alarm is raised that the demonstration did not raise. It waits for one that may be passing. */
  async assertCalm(progress: Progress): Promise<RaisedAlarm[]> {
    let alarms: RaisedAlarm[] = [];
    const isCalm = async () => {
      alarms = await this.throwIfLasting(progress);
      return !alarms.some((it) => this.#isUnexpected(it));
    };
    await this.run.watch.until(progress.renewed(2 * PATIENCE_MS), isCalm);
    return alarms;
  }

  /** One look. It gives all the alarms that are raised. */
  async throwIfLasting(progress: Progress): Promise<RaisedAlarm[]> {
    const { run, window } = this;
    this.throwIfCrashed();
    const alarms = await alarmsOf(progress, run, window.id).catch((error: unknown) => {
      if (run.windows.get(window.id)) throw error;
      return [];
    });
    const alarm = alarms.find((it) => this.#isUnexpected(it));
    this.#raisedAt = alarm && (this.#raisedAt ?? run.clock.now());
    if (!alarm) return alarms;
    const mayPass = (alarm.kind === 'dialog' && !alarm.blocksPage) || alarm.words.endsWith('...');
    if (mayPass && run.clock.now() - (this.#raisedAt ?? 0) < PATIENCE_MS) return alarms;
    const code = alarm.kind === 'dialog' ? 'unexpected_dialog' : 'app_complained';
    throw new Failure(
      code,
      `${windowName(window)} ${COMPLAINTS[alarm.kind](alarm.words)}. Check the app before you run this again`,
    );
  }

  get expectsExit(): boolean {
    const { alarms, closed } = this.effect ?? {};
    return alarms ? alarms.includes('exit') : closed === true;
  }

  /** Throws if the app's window has gone, although it stayed in the demonstration. */
  throwIfCrashed(): void {
    const { run, window, effect } = this;
    const all = run.windows.all();
    const isThere =
      run.windows.get(window.id) ||
      hasParent(all, window) ||
      (effect?.closed && all.some((it) => it.pid === window.pid && isManaged(it)));
    if (!effect || this.expectsExit || isThere) return;
    throw new Failure(
      'app_crashed',
      `${windowName(window)} closed, which it did not when the task was recorded. The app may have crashed, so check what it saved`,
    );
  }

  #isUnexpected(alarm: RaisedAlarm): boolean {
    if (this.before.includes(alarmKey(alarm))) return false;
    const recorded = this.effect?.alarms;
    // With no recording to compare, an alert may be the app's thanks, and a page's dialog may be what the task is for.
    return recorded ? !recorded.includes(alarm.kind) : alarm.kind === 'invalid' || alarm.blocksPage === true;
  }
}
