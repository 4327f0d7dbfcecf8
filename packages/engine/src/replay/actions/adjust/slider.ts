// Arrow keys move a slider by steps of the app's choosing, so the first press measures them.

import type { Progress } from '../../../progress.ts';
import { numberIn } from '../../../text/values.ts';
import type { Adjustment } from './adjustment.ts';

const MOVE_MS = 500;
/** For a longer way, the app is asked to jump. */
const MOST_PRESSES = 200;
const OPPOSITE = { Right: 'Left', Left: 'Right', Up: 'Down', Down: 'Up' } as const;
type Arrow = keyof typeof OPPOSITE;

/** Leaves the slider as near to the value as it will go. The last move is always made by a key. */
export async function moveSlider(progress: Progress, slider: Adjustment, wanted: number): Promise<void> {
  const { run, window } = slider;
  const input = await run.input();
  const read = async () => numberIn(await slider.shown()) ?? Number.NaN;
  const comesTo = (isRight: (value: number) => boolean) =>
    run.watch.until(progress.within(MOVE_MS), async () => isRight(await read()));
  const start = await read();
  if (start === wanted || Number.isNaN(start)) return;

  const box = await slider.now().box();
  const raising: Arrow = box && box.height > 2 * box.width ? 'Up' : 'Right';
  const towards = wanted > start ? raising : OPPOSITE[raising];
  // A slider may run the other way, and then stands still at its end.
  for (const tried of [towards, OPPOSITE[towards]]) {
    await input.press(progress, window, tried);
    if (!(await comesTo((value) => value !== start))) continue;
    const at = await read();
    const stride = Math.abs(at - start) * Math.sign(wanted - at);
    if (!stride) return;
    const key = Math.sign(at - start) === Math.sign(stride) ? tried : OPPOSITE[tried];
    const presses = (wanted - at) / stride;
    const lands = Math.abs(presses - Math.round(presses)) < 1e-3;
    if (lands && presses <= MOST_PRESSES) return input.press(progress, window, key, Math.round(presses));
    await slider.now().setValue(wanted - stride);
    const jumped = await comesTo((value) => Math.abs(value - wanted + stride) < Math.abs(stride) / 1000);
    if (jumped || lands) await input.press(progress, window, key, jumped ? 1 : Math.round(presses));
    return;
  }
}
