// Turns what a failed run saw near its target into changes that a person can accept.
import type { Candidate, Step, StepResult, Target, Task } from '@reprise/schema';
import { literal, paramsIn } from '@reprise/schema/template';
import { numberedSteps, withStep } from '../tasks/nesting.ts';

/** A drag has two targets, and a run does not say which it missed. A check must not be bent to fit what is there. */
const ACTIONS = new Set<Step['action']>(['click', 'hover', 'type', 'key', 'adjust', 'scroll', 'read']);

/** Another one of these is other data, and not the same control under a new name. */
const ROW_ROLES = new Set(['table cell', 'table row', 'list item', 'tree item']);

export interface Offer {
  /** The candidate's number on the screenshot. */
  number: number;
  words: string;
  target: Target;
}

export const targetOf = (step: Step): Target | undefined => ('target' in step ? step.target : undefined);

const identityOf = ({ name, label, near, column }: Target): string[] =>
  [name, label, near, column].flat().filter((it) => it !== undefined);

export const isChosenByParam = (target: Target): boolean => identityOf(target).some((it) => paramsIn(it).length > 0);

const isRow = ({ role = '', cell, column, caret }: Target): boolean =>
  ROW_ROLES.has(role) || Boolean(cell || column || caret);

/** The picture, the place and the page's attributes are those of the old control, so they go. Its row stays. */
function offerOf(
  { image, colour, box, dom, byPicture, wordless, order, placeholder, ...kept }: Target,
  candidate: Candidate,
  number: number,
) {
  const { name, near, role = kept.role } = candidate;
  const offer = (words: string | undefined, field: 'name' | 'label'): Offer[] => {
    if (!words?.trim() || literal(words) === kept[field] || ROW_ROLES.has(role ?? '')) return [];
    const other = field === 'name' ? { label: undefined } : kept.byLabel ? {} : { name: undefined };
    return [{ number, words, target: { ...kept, ...other, role, [field]: literal(words) } }];
  };
  // Without a role, the candidate is only words that were read from the screen.
  if (!candidate.role) return offer(name, kept.byLabel || (kept.label && !kept.name) ? 'label' : 'name');
  if (name && !kept.byLabel) return offer(name, 'name');
  // For a target in a row, a candidate's `near` may be the words of another row instead of a label.
  return kept.near ? [] : offer(near, 'label');
}

export function offersFor(step: Step, { error, candidates = [] }: StepResult): Offer[] {
  const target = targetOf(step);
  if (!target || !ACTIONS.has(step.action) || error?.code !== 'target_not_found') return [];
  if (isChosenByParam(target) || isRow(target)) return [];
  const offers = candidates.flatMap((candidate, i) => offerOf(target, candidate, i + 1));
  return offers.filter((offer) => offer === offers.find(({ words }) => words === offer.words));
}

/** The steps right after it that use the same control change too, as does a learned check that repeats its words. */
export function withOffer(task: Task, step: Step, { target, words }: Offer): Task {
  const old = targetOf(step) as Target;
  const usesControl = (it: Step) => {
    const other = targetOf(it);
    return ACTIONS.has(it.action) && other?.role === old.role && `${identityOf(other ?? {})}` === `${identityOf(old)}`;
  };
  const all = numberedSteps(task).map((it) => it.step);
  let changed = task;
  for (const next of all.slice(all.findIndex(({ id }) => id === step.id))) {
    if (targetOf(next) && usesControl(next)) {
      changed = withStep(changed, { ...next, target: { ...target, point: targetOf(next)?.point } } as Step);
      continue;
    }
    if (next.action === 'expect' && next.learned && old.name && next.appears?.includes(old.name))
      changed = withStep(changed, { ...next, appears: next.appears.replaceAll(old.name, () => literal(words)) });
    break;
  }
  return changed;
}
