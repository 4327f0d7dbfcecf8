import type { Effect, Proof } from '@reprise/schema';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import type { Located } from '../../locate/chain.ts';
import type { Answer } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import type { RunContext } from '../run-context.ts';
import type { ScreenChange } from './screen-change.ts';
import type { WindowChanges } from './window-changes.ts';

/** Something that must come true after an input. */
export interface Condition {
  /** Completes "… but nothing showed that". */
  what: string;
  proof: Proof;
  /**
   * Only the conditions of the best rank are awaited: `exact` by default, then `element`, then `pixels`. One that is
   * `extra` is awaited after the others, whatever their rank.
   */
  rank?: 'exact' | 'element' | 'pixels' | 'extra';
  /** Called before the input, if the condition is to be awaited. */
  prepare?(progress: Progress): Promise<unknown>;
  met(progress: Progress): Answer | Promise<Answer>;
}

/** What an action expects of its input. */
export interface Expectation {
  window: WindowInfo;
  found?: Partial<Pick<Located, 'box' | 'control'>>;
  /** Absent for a step that was never recorded. */
  effect?: Effect;
  /** What the action itself knows to check. */
  own?: Condition;
  /** The target is a tick box, so at least its own pixels must change. */
  toggles?: boolean;
  /** For a step that was never recorded: whether it must show an effect, one beyond its own pixels, or a new window. */
  guess?: 'maybe' | 'something' | 'elsewhere' | 'dialog';
}

export interface EffectContext extends Expectation {
  run: RunContext;
  windowChanges: WindowChanges;
  /** The picture of the window from before the input. It is taken at the first call, which belongs in `prepare`. */
  screenChange(progress: Progress): Promise<ScreenChange>;
}

/** How one field of a step's recorded `effect` is awaited. */
export interface EffectRule<Value> {
  /** Whether it still has to follow typing when the text is another than the recorded one. */
  followsAnyText?: boolean;
  /** Absent where the field is only a detail of another, or where an action checks it itself. */
  condition?(recorded: Value, context: EffectContext): Condition | undefined;
}
