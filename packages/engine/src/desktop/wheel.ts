// An app takes the wheel's notches one by one. A place that is read between two of them is another row's by the press.

import { grow, intersect, isCaretSized } from '../geometry.ts';
import type { Progress } from '../progress.ts';
import { boxAt } from '../vision/boxes.ts';
import type { Desktop } from './ports/desktop.ts';
import type { Input } from './ports/display.ts';
import { DesktopWatcher } from './watcher.ts';

const ANSWER_MS = 400;
const QUIET_MS = 80;
const SETTLE_MS = 1500;
/** Only this far around the pointer is watched, so that a spinner elsewhere in the window costs no time. */
const WATCHED_PIXELS = 60;

export type Wheel = Pick<Input, 'scroll'>;

/** A wheel whose turn ends only when the pane under it has moved and come to rest, or has not moved for a while. */
export const patientWheel = (progress: Progress, desktop: Desktop, wheel: Wheel): Wheel => ({
  async scroll(at, direction, notches) {
    const pane = grow(boxAt(at), WATCHED_PIXELS);
    const watch = new DesktopWatcher(desktop);
    const hasMoved = () => watch.paintsSince(0).some((it) => !isCaretSized(it) && intersect(it, pane));
    try {
      await wheel.scroll(at, direction, notches);
      await watch.until(progress.within(ANSWER_MS), hasMoved);
      await watch.quiet(progress.within(SETTLE_MS), pane, QUIET_MS);
    } finally {
      watch.close();
    }
  },
});
