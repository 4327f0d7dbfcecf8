import type { KeyMeaning, Step, StepOf, WindowRef } from '@reprise/schema';
import { keysMean, UiStep, walkSteps } from '@reprise/schema';
import { NOT_STARTED } from '../replay/actions/script.ts';

/** All that a task does in one window. */
export interface WindowVisit {
  window: StepOf<'window'>;
  /** Without the checks that were learned, which a script makes needless. */
  steps: UiStep[];
  /** All of them. */
  all: UiStep[];
}

/** A script that does what a visit did, and what is to be said of it. */
export interface Script extends Pick<StepOf<'script'>, 'run' | 'args' | 'cwd' | 'shell'> {
  description: string;
  /** A way in which it may differ from the visit, which a person has to weigh. */
  caution?: string;
}

/** A line of shell that gives up, in time for the UI steps to take over, unless these programs are there. */
export const needs = (...programs: string[]): string =>
  `for program in ${programs.join(' ')}; do command -v "$program" >/dev/null || { echo "$program is missing"; exit ${NOT_STARTED}; }; done`;

export const isKey = (step: Step | undefined, meaning: KeyMeaning): boolean =>
  step?.action === 'key' && (step.count ?? 1) === 1 && keysMean(step.keys, meaning);

export const isEnter = (step: Step | undefined): boolean => isKey(step, 'plainEnter');

export const isPlainClick = (step: Step | undefined): step is StepOf<'click'> =>
  step?.action === 'click' && (step.count ?? 1) === 1 && (step.button ?? 'left') === 'left' && !step.modifiers?.length;

const isUiStep = (step: Step): boolean => UiStep.options.some(({ shape }) => shape.action.value === step.action);

const needsNoWindow = (step: Step): boolean =>
  step.action === 'wait' || step.action === 'script' || (step.action === 'expect' && step.file !== undefined);

function windowsOf(step: Step): (WindowRef & { app?: string })[] {
  if (step.action === 'window') return [step];
  return ['window' in step ? step.window : undefined, 'toWindow' in step ? step.toWindow : undefined].flatMap(
    (it) => it ?? [],
  );
}

function mayBeSame(visit: StepOf<'window'>, other: ReturnType<typeof windowsOf>[number]): boolean {
  if (visit.key !== undefined && other.key !== undefined) return visit.key === other.key;
  const names = [other.class, other.app].flatMap((name) => name?.toLowerCase() ?? []);
  return !names.length || [visit.class, visit.app].some((name) => name && names.includes(name.toLowerCase()));
}

/** The visits whose window no other step needs, so that the task can do without it. */
export function soleVisits(steps: Step[]): WindowVisit[] {
  return steps.flatMap((window, start) => {
    if (window.action !== 'window' || window.optional) return [];
    const next = steps.findIndex((step, i) => i > start && step.action === 'window');
    const following = steps.slice(start + 1, next < 0 ? undefined : next);
    const own = following.slice(0, following.findLastIndex((step) => !needsNoWindow(step)) + 1);
    const others = steps.toSpliced(start, own.length + 1);
    const shared = walkSteps(others)
      .flatMap(({ step }) => windowsOf(step))
      .some((other) => mayBeSame(window, other));
    const plain = own.filter((step): step is UiStep => isUiStep(step) && !step.optional);
    return own.length && plain.length === own.length && !shared
      ? [{ window, all: plain, steps: plain.filter((it) => !(it.action === 'expect' && it.learned)) }]
      : [];
  });
}
