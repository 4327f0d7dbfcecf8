import type { Frame } from '@reprise/schema';
import type { Pass, RecordedInput } from '../recorded-input.ts';
import { reachAddressBarByKey } from './address-bar.ts';
import { dropEnding } from './drop-ending.ts';
import { dropIdle } from './drop-idle.ts';
import { dropWindowHandling } from './drop-window-handling.ts';
import { joinTyping } from './join-typing.ts';
import { keepCompletions } from './keep-completions.ts';
import { openPathFields } from './open-path-fields.ts';
import { pressBySpace } from './press-by-space.ts';
import { splitMenuDrags } from './split-menu-drags.ts';

/** In this order, they take out of a recording what is not part of the task, and join what belongs together. */
const PASSES: Pass[] = [
  dropWindowHandling,
  dropEnding,
  splitMenuDrags,
  reachAddressBarByKey,
  pressBySpace,
  openPathFields,
  dropIdle,
  joinTyping,
  keepCompletions,
];

export function runPasses(frames: Frame[]): RecordedInput[] {
  const inputs = frames.map((frame): RecordedInput => ({ ...frame, frames: [frame.index] }));
  return PASSES.reduce((current, pass) => pass(current), inputs);
}
