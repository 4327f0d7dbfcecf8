// A control that had no twin may belong to the only card or search result of the day. Tomorrow that is about something else.

import { targetsOf } from '@reprise/schema';
import { ROWS } from '../desktop/tree/roles.ts';
import { nearOf } from '../target/target.ts';
import { asWord } from '../text/patterns.ts';
import type { StepDraft } from './steps.ts';

const holdsAny = (text: string | undefined, values: string[]): boolean =>
  values.some((value) => new RegExp(asWord(value), 'u').test(text ?? ''));

/** The words of the control's row that were searched for. A search for 5012 may find only 50127 next time. */
function soughtWords({ step, row = [] }: StepDraft, earlier: StepDraft[], values: string[]): string | undefined {
  const [target] = targetsOf(step);
  if (!target?.ancestors?.some(({ role }) => ROWS.has(role))) return undefined;
  const typed = earlier.flatMap((it) => (it.step.action === 'type' && it.step.text.trim() ? it.step.text.trim() : []));
  const sought = [...values, ...typed];
  return holdsAny(target.name, sought) ? undefined : row.find((words) => sought.includes(words));
}

/** A heading is expected to change if it holds a number, or once a parameter has chosen what the window shows. */
function lastingHeading({ heading }: StepDraft, earlier: StepDraft[], values: string[]): string | undefined {
  if (!heading || holdsAny(heading, values)) return heading;
  const usesValue = ({ step, row = [] }: StepDraft) =>
    [
      step.action === 'type' ? step.text : step.action === 'window' ? step.url : undefined,
      ...targetsOf(step).flatMap((it) => [it.name, ...nearOf(it), ...(it.near ? row : [])]),
    ].some((text) => holdsAny(text, values));
  return /\d/.test(heading) || earlier.some(usesValue) ? undefined : heading;
}

/** Gives each such control a `near`. `values` are those of the parameters. */
export const anchorLoneTargets = (drafts: StepDraft[], values: string[]): StepDraft[] =>
  drafts.map((draft, i) => {
    const { step } = draft;
    if (step.action !== 'click' || step.target.near) return draft;
    const earlier = drafts.slice(0, i);
    const near = soughtWords(draft, earlier, values) ?? lastingHeading(draft, earlier, values);
    return near ? { ...draft, step: { ...step, target: { ...step.target, near } } } : draft;
  });
