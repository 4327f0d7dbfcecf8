// A button that had no twin may belong to the only card of the day. Tomorrow that card is about somebody else.

import { targetsOf } from '@reprise/schema';
import { nearOf } from '../target/target.ts';
import { asWord } from '../text/patterns.ts';
import type { StepDraft } from './steps.ts';

/**
 * Ties such a button to its heading. That is left out where it is expected to change: if it holds a number, or once a
 * parameter has chosen what the window shows. A heading that holds a parameter's value follows that parameter.
 */
export function withCardHeadings(drafts: StepDraft[], values: string[]): StepDraft[] {
  const holdsValue = (text = '') => values.some((value) => new RegExp(asWord(value), 'u').test(text));
  const usesValue = ({ step, row = [] }: StepDraft) =>
    [
      step.action === 'type' ? step.text : step.action === 'window' ? step.url : undefined,
      ...targetsOf(step).flatMap((it) => [it.name, ...nearOf(it), ...(it.near ? row : [])]),
    ].some(holdsValue);
  return drafts.map((draft, i) => {
    const { step, heading } = draft;
    if (step.action !== 'click' || !heading || step.target.near) return draft;
    const lasts = holdsValue(heading) || (!/\d/.test(heading) && !drafts.slice(0, i).some(usesValue));
    return lasts ? { ...draft, step: { ...step, target: { ...step.target, near: heading } } } : draft;
  });
}
