import type { Frame } from '@reprise/schema';
import type { Pass, RecordedInput } from '../recorded-input.ts';
import { reachAddressBarByKey } from './address-bar.ts';
import { clickSubmenus } from './click-submenus.ts';
import { dropEnding } from './drop-ending.ts';
import { dropIdle } from './drop-idle.ts';
import { dropWindowHandling } from './drop-window-handling.ts';
import { joinAdjustments } from './join-adjustments.ts';
import { joinTyping } from './join-typing.ts';
import { keepCompletions } from './keep-completions.ts';
import { namePickedOptions } from './name-picked-options.ts';
import { openPathFields } from './open-path-fields.ts';
import { pressBySpace } from './press-by-space.ts';
import { splitMenuDrags } from './split-menu-drags.ts';
import { typePickedValues } from './type-picked-values.ts';
import { typeWholeSuggestions } from './type-whole-suggestions.ts';

/** In this order, they take out of a recording what is not part of the task, and join what belongs together. */
const PASSES: Pass[] = [
  dropWindowHandling,
  dropEnding,
  splitMenuDrags,
  clickSubmenus,
  reachAddressBarByKey,
  pressBySpace,
  openPathFields,
  dropIdle,
  joinTyping,
  keepCompletions,
  joinAdjustments,
  typePickedValues,
  namePickedOptions,
  typeWholeSuggestions,
];

export function runPasses(frames: Frame[], values: string[]): RecordedInput[] {
  const inputs = frames.map((frame): RecordedInput => ({ ...frame, frames: [frame.index] }));
  return PASSES.reduce((current, pass) => pass(current, values), inputs);
}
