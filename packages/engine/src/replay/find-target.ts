// Finds a target, and waits until it can be acted on.

import type { Point, Step, Target, WindowRef } from '@reprise/schema';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { notificationAt, popupsOf, windowName } from '../desktop/windows.ts';
import { contains, distance, pointIn, sameBox, shift } from '../geometry.ts';
import type { Located, Missed } from '../locate/chain.ts';
import type { Progress } from '../progress.ts';
import { describeTarget } from '../target/describe.ts';
import type { StepCall } from './actions/action.ts';
import { readyWindow } from './ready-window.ts';
import type { RunContext } from './run-context.ts';
import type { TargetQuery } from './target-search.ts';
import { TargetSearch } from './target-search.ts';

const AMBIGUITY_PATIENCE_MS = 2500;
const MOST_DISMISSALS = 3;
/** A bubble fades for this long, and must not be clicked a second time meanwhile. */
const FADE_MS = 700;
/** A little more than one frame of an animation. */
const FRAME_MS = 20;
/** What is painted for longer than this, such as a spinner, is not on its way to another place. */
const LONGEST_ANIMATION_MS = 1500;
/** An animation that has painted nothing for this long is over. */
const AT_REST_MS = 100;

export interface FoundTarget {
  window: WindowInfo;
  found: Located;
}

/** What stands between the pointer and a found target, after trying to clear it. */
async function obstacle(
  progress: Progress,
  run: RunContext,
  { window, found }: FoundTarget,
): Promise<string | undefined> {
  const { windows } = run;
  const [monitors] = await Promise.all([run.desktop.display.screen.monitors(), windows.sync()]);
  const now = windows.get(window.id);
  if (!now?.visible || !sameBox(now.box, window.box)) return 'its window is moving';
  const [monitor] = monitors.toSorted((a, b) => distance(pointIn(a), found.point) - distance(pointIn(b), found.point));
  if (monitor && !monitors.some((it) => contains(it, found.point))) {
    const inward = (at: number, from: number, size: number) => Math.min(Math.max(at, from + 60), from + size - 60) - at;
    const { x, y } = found.point;
    await windows.move(window.id, {
      x: now.frame.x + inward(x, monitor.x, monitor.width),
      y: now.frame.y + inward(y, monitor.y, monitor.height),
    });
    return 'it is off the screen';
  }
  const bubble = notificationAt(windows.all(), window, found.point);
  if (bubble) return `it is covered by the notification ${windowName(bubble)}`;
  const top = windows.at(found.point);
  const inOwnPopup = popupsOf(windows.all(), window).some(({ id }) => id === top?.id);
  if (inOwnPopup ? found.inPopup !== false : top?.id === window.id) return undefined;
  progress.check();
  if (!inOwnPopup) await windows.raise(window.id);
  return `it is covered by ${top ? windowName(top) : 'nothing that is known'}`;
}

async function dismiss(progress: Progress, run: RunContext, point: Point): Promise<void> {
  progress.log("Closing the browser's offer, which is in the way");
  run.beforeInput();
  await (await run.input()).click(progress, point);
  await progress.sleep(FADE_MS);
}

/** The last control keeps its highlight and its tooltip under the pointer, and the recorded picture has neither. */
async function pointAtRecordedSpot(run: RunContext, window: WindowInfo, { box, point }: Target): Promise<void> {
  const spot = box && pointIn(shift(box, window.box), point);
  if (!spot || run.windows.at(spot)?.id !== window.id || popupsOf(run.windows.all(), window).length) return;
  run.beforeInput();
  await (await run.input()).move(spot);
}

const wasJustOpened = ({ openedArea }: RunContext, { box }: Target): boolean =>
  Boolean(openedArea && box && contains(openedArea, pointIn(box)));

/** A new part of a page also stands still before its animation begins, so it must have been painted first. */
function hasArrived({ watch, clock, inputAt }: RunContext, { box }: Located, lookBegan: number): boolean {
  const paintedAt = clock.now() - watch.stillFor(box);
  return paintedAt >= inputAt && paintedAt <= lookBegan - AT_REST_MS;
}

/** Resolves when the target is in front, still, and really the thing under the pointer. */
export async function findTarget(progress: Progress, run: RunContext, query: TargetQuery): Promise<FoundTarget> {
  const { watch, options } = run;
  const search = new TargetSearch(run, query);
  let last: Missed = { kind: 'blind', note: 'no locator answered in time', notes: [] };
  let window = await readyWindow(progress, run, query.window);
  let previous: FoundTarget | undefined;
  let ambiguousSince: number | undefined;
  let foundAt: number | undefined;
  let first = true;
  let dismissals = 0;
  let mayPoint = query.target.area === 'spot' && !options.dryRun && !query.reading;
  let isNew = wasJustOpened(run, query.target);
  const miss = (missed: Missed) => {
    last = missed;
    previous = undefined;
    ambiguousSince = missed.kind === 'ambiguous' ? (ambiguousSince ?? run.clock.now()) : undefined;
    return ambiguousSince !== undefined && run.clock.now() - ambiguousSince > AMBIGUITY_PATIENCE_MS
      ? 'hopeless'
      : undefined;
  };

  const attempt = async (): Promise<Located | 'hopeless' | undefined> => {
    if (!first && progress.expired) return undefined;
    if (!first)
      window = await readyWindow(progress, run, query.window).catch((error: unknown) =>
        progress.expired && last.notes.length ? window : Promise.reject(error),
      );
    first = false;
    const began = run.clock.now();
    const same =
      previous?.window === window && (await progress.race(Promise.resolve(previous.found.unchanged?.(progress))));
    const found = same ? previous?.found : await progress.race(search.look(progress, window));
    if (!found) return undefined;
    if (found.kind !== 'found') {
      isNew ||= found.kind === 'absent';
      if (found.dismissAt && !options.dryRun && !query.reading && dismissals++ < MOST_DISMISSALS)
        await dismiss(progress, run, found.dismissAt);
      if (mayPoint) await pointAtRecordedSpot(run, window, query.target);
      mayPoint = false;
      const unseen =
        found.kind === 'absent' || (found.kind === 'blind' && (search.asksAllLocators || !query.target.ancestors));
      if (unseen && !options.dryRun && !query.reading && !query.inPlace && !query.wheel)
        await run.scrollSearch?.advance(progress, window);
      return miss(found);
    }
    if (options.dryRun || query.reading) return found;
    const trouble = await obstacle(progress, run, { window, found });
    if (trouble) return miss({ kind: 'unready', note: trouble, notes: [trouble] });
    const { restlessRow } = run;
    if (restlessRow && restlessRow.row === query.written && watch.stillFor(found.box) < restlessRow.quietMs)
      return miss({ kind: 'unready', note: 'its list has not stopped changing since the dialog closed', notes: [] });
    foundAt ??= began;
    const mayBeStale = watch.stillFor(found.box) < run.clock.now() - began + (found.lagMs ?? Number.NEGATIVE_INFINITY);
    const isArriving = isNew && found.inWebEngine && !hasArrived(run, found, began);
    if ((mayBeStale || isArriving) && began - foundAt < LONGEST_ANIMATION_MS)
      return miss({ kind: 'unready', note: 'it may still be moving', notes: [] });
    const repainted = watch.stillFor(found.box) < run.clock.now() - began + FRAME_MS;
    if (!repainted || (previous && distance(previous.found.point, found.point) <= 1)) return found;
    previous = { window, found };
    await progress.sleep(FRAME_MS - Math.min(FRAME_MS, run.clock.now() - began));
    return attempt();
  };

  const found = await watch.until(progress, attempt, () => search.awaited(progress, window, last));
  if (!found || found === 'hopeless') throw await search.failure(progress, window, last);
  progress.log(
    `Found ${describeTarget(query.target)} by ${found.locator} at ${found.point.x},${found.point.y}${found.note ? `: ${found.note}` : ''}`,
  );
  return { window, found };
}

/** Finds the `target` of a step in the step's window. */
export function findStepTarget(
  progress: Progress,
  { run, step, written }: StepCall<Step & { target: Target; window?: WindowRef }>,
  how: Partial<TargetQuery> = {},
): Promise<FoundTarget> {
  return findTarget(progress, run, { target: step.target, window: step.window, written: written.target, ...how });
}
