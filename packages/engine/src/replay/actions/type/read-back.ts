// A field must come to hold the value, and not merely contain it.

import { isDeepStrictEqual } from 'node:util';
import type { StepOf } from '@reprise/schema';
import type { Element } from '../../../desktop/ports/accessibility.ts';
import { textAroundCaret } from '../../../desktop/tree/rich-text.ts';
import type { States } from '../../../desktop/tree/roles.ts';
import { Failure } from '../../../failure.ts';
import { yesIf } from '../../../observation.ts';
import { gist, holdsTyped, showsTyped } from '../../../text/compare.ts';
import { excerpt } from '../../../text/quote.ts';
import type { Condition } from '../../effects/effect.ts';
import type { Field } from '../../ready-field.ts';
import type { RunContext } from '../../run-context.ts';

export interface TypingPlan {
  /** What the field holds has to be selected first. */
  replaces?: boolean;
  /** The typed text is all that it is to hold. */
  whole?: boolean;
  condition?: Condition;
}

/** A step that names a one-line field gives its value, unless earlier keys have begun to edit it. */
function isWhole(run: RunContext, { effect, target }: StepOf<'type'>, element: Element, states: States): boolean {
  return effect ? effect.whole === true : target !== undefined && states.singleLine && run.keyedField !== element.id;
}

export async function planTyping(
  run: RunContext,
  step: StepOf<'type'>,
  { tree, element }: Field,
  text: string,
): Promise<TypingPlan> {
  if (!tree || !element || (step.effect && !step.effect.value)) return {};
  const [role, states] = await Promise.all([element.role(), element.states()]);
  if (role === 'password text' || !(role === 'terminal' ? step.effect : states.editable && role !== 'table')) return {};
  const reach = 2 * text.length + 200;
  const [old, range, around] =
    role === 'terminal'
      ? []
      : await Promise.all([
          states.singleLine || step.effect?.whole ? element.text() : undefined,
          element.selection(),
          textAroundCaret(element, reach),
        ]);
  const characters = [...(old ?? '')];
  const [left, right] = range
    ? [characters.slice(0, range.from).join(''), characters.slice(range.to).join('')]
    : [old ?? '', ''];
  const whole = isWhole(run, step, element, states);
  const meantToAdd = step.effect?.whole === false || run.keyedField === element.id;
  if (!whole && !meantToAdd && /^[\d.,]+\s*$/.test(text) && (/\d$/.test(left) || /^\d/.test(right)))
    throw new Failure(
      'wrong_field',
      `Nothing was typed, because the field holds ${excerpt(old ?? '')} and the number would be joined to it. Select the old value first`,
    );

  const plan = { whole, replaces: whole && gist(left + right) !== '' };
  const leavesField = /[\t\n]/.test(text) && !(states.multiLine && !text.includes('\t'));
  if (leavesField || !run.options.verify) return plan;
  let shown: string | undefined;
  const condition: Condition = {
    get what() {
      return `the field came to hold the text${shown === undefined ? '' : `: it holds ${excerpt(shown)}`}`;
    },
    proof: 'state',
    async met(progress) {
      const now = tree.afresh(element, progress);
      if (whole) shown = await now.text();
      if (whole) return yesIf(shown !== undefined && holdsTyped(shown, text));
      const after = await textAroundCaret(now, reach);
      // The text may have stood there before, and then shows nothing unless the field has changed.
      const changed = !isDeepStrictEqual(after, around) || range?.from !== range?.to;
      return yesIf(after !== undefined && changed && showsTyped(after.before + after.after, text));
    },
  };
  return { ...plan, condition };
}

/** An empty value is a value too: a form may still hold that of the row before. Gives nothing if no key is needed. */
export async function planEmptying(
  run: RunContext,
  step: StepOf<'type'>,
  { tree, element }: Field,
): Promise<Condition | undefined> {
  const states = await element?.states();
  if (!tree || !element || !states?.editable || !isWhole(run, step, element, states)) return undefined;
  if (!gist((await element.text()) ?? '')) return undefined;
  return {
    what: 'the field became empty',
    proof: 'state',
    async met(progress) {
      const shown = await tree.afresh(element, progress).text();
      return yesIf(shown !== undefined && !gist(shown));
    },
  };
}

/** Whether the app has completed the text, and selected what it added. Enter would accept that. */
export async function hasCompletion(element: Element): Promise<boolean> {
  const [range, length] = await Promise.all([element.selection(), element.textLength()]);
  return range !== undefined && range.from > 0 && range.from < range.to && range.to === length;
}
