// Many apps take a row out of its list some time after it was dealt with, and the rows below then slide up. A press that
// is on its way at that moment lands on another row, and no last look can rule that out. So the next round waits for it.
import type { Step } from '@reprise/schema';
import type { DesktopWatcher } from '../desktop/watcher.ts';
import type { Control } from '../locate/locator.ts';
import type { Progress } from '../progress.ts';

/** How long after its press a row is waited for: while it is not known whether rows go, and once one was seen to. */
const PATIENCE_MS = { unknown: 1500, go: 10_000, stay: 0 };

interface Presses {
  habit: keyof typeof PATIENCE_MS;
  last: Control;
  at: number;
  /** The first control that seemed to stay. It may only be slow to go. */
  stayed?: Control;
}

export class LeavingRows {
  readonly #byStep = new Map<Step, Presses>();

  notePress(progress: Progress, step: Step, control: Control): void {
    this.#byStep.set(step, { habit: 'unknown', ...this.#byStep.get(step), last: control, at: progress.clock.now() });
  }

  /** Waits for the row that this step pressed in the round before, if rows go in this app. */
  async awaitGone(progress: Progress, watch: DesktopWatcher, step: Step): Promise<void> {
    const presses = this.#byStep.get(step);
    if (!presses) return;
    const isGone = async (control: Control) => (await control.state(progress)).kind === 'absent';
    if (presses.stayed && (await isGone(presses.stayed))) Object.assign(presses, { habit: 'go', stayed: undefined });
    if (presses.habit === 'stay') return;
    const patience = Math.min(presses.at + PATIENCE_MS[presses.habit] - progress.clock.now(), progress.remainingMs / 2);
    const went = await watch.until(progress.within(Math.max(0, patience)), () => isGone(presses.last));
    Object.assign(presses, went ? { habit: 'go' } : { habit: 'stay', stayed: presses.last });
  }
}
