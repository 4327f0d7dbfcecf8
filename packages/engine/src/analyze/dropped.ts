// The gestures that the passes leave out, and the way to put them back.

import type { Analysis, Frame } from '@reprise/schema';
import { describeGesture } from '../record/describe-gesture.ts';
import { AnalysisError } from './error.ts';
import { dropEnding } from './passes/drop-ending.ts';
import { dropWindowHandling } from './passes/drop-window-handling.ts';
import type { RecordedInput } from './recorded-input.ts';

export type Dropped = NonNullable<Analysis['dropped']>;

const asInput = (frame: Frame): RecordedInput => ({ ...frame, frames: [frame.index] });
const framesOf = (inputs: RecordedInput[]) => new Set(inputs.flatMap(({ frames }) => frames));

function reasonFor({ event, effect, popup }: Frame): string {
  if (effect?.disabled) return 'The control was disabled';
  if (effect?.popup) return 'It only opened or closed a menu from which nothing was picked';
  if (event.type === 'scroll' && popup) return 'A run scrolls to the item by itself';
  return effect?.screen ? 'Another step does its work' : 'Nothing was seen to change';
}

/** The way to the end of the recording is no part of the task, and is not listed. */
export function droppedGestures(frames: Frame[], kept: RecordedInput[], restore: number[]): Dropped {
  const all = frames.map(asInput);
  const [isKept, inApps, inTask] = [kept, dropWindowHandling(all), dropEnding(all)].map(framesOf);
  return frames
    .filter(
      ({ index, event, target }) =>
        event.type !== 'window' && (event.type !== 'hover' || target) && !isKept?.has(index) && inTask?.has(index),
    )
    .map((frame) => ({
      frames: [frame.index],
      description: describeGesture(frame),
      reason: inApps?.has(frame.index)
        ? reasonFor(frame)
        : 'It only moved or changed windows, and a run goes to each window by itself',
      restored: restore.includes(frame.index) || undefined,
    }));
}

export function withRestored(kept: RecordedInput[], frames: Frame[], restore: number[]): RecordedInput[] {
  const inputs = [...kept];
  for (const index of restore) {
    if (framesOf(inputs).has(index)) continue;
    const frame = frames.find((it) => it.index === index);
    if (!frame) throw new AnalysisError(`restore: the recording has no frame ${index}`);
    const isAimless = 'point' in frame.event && (!frame.target || (frame.event.type === 'drag' && !frame.drop));
    if (!frame.window || isAimless)
      throw new AnalysisError(
        `restore: frame ${index} (${describeGesture(frame)}) was on no control of an app, so no step can do it`,
      );
    inputs.splice(inputs.findLastIndex((it) => it.index < index) + 1, 0, asInput(frame));
  }
  return inputs;
}
