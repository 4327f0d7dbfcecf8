import type { Step, StepOf, UiStep, WindowRef } from '@reprise/schema';

/** All that a task does in one window. */
export interface Visit {
  window: StepOf<'window'>;
  steps: UiStep[];
}

/** A script that does what a visit did, and what is to be said of it. */
export interface Script extends Pick<StepOf<'script'>, 'run' | 'args' | 'cwd' | 'shell'> {
  description: string;
  /** A way in which it may differ from the visit, which a person has to weigh. */
  caution?: string;
}

/** The status by which a script says that it could not start, and has done nothing. */
export const NOT_STARTED = 75;

/** A line of shell that gives up, in time for the UI steps to take over, unless these programs are there. */
export const needs = (...programs: string[]): string =>
  `for program in ${programs.join(' ')}; do command -v "$program" >/dev/null || { echo "$program is missing"; exit ${NOT_STARTED}; }; done`;

export const isKey = (step: Step | undefined, ...chords: string[]): boolean =>
  step?.action === 'key' && (step.count ?? 1) === 1 && chords.includes(step.keys.toLowerCase());

export const isEnter = (step: Step | undefined): boolean => isKey(step, 'return', 'enter', 'kp_enter');

export const isPlainClick = (step: Step | undefined): step is StepOf<'click'> =>
  step?.action === 'click' && (step.count ?? 1) === 1 && (step.button ?? 'left') === 'left' && !step.modifiers?.length;

const needsNoWindow = (step: Step): boolean =>
  step.action === 'wait' || step.action === 'script' || (step.action === 'expect' && step.file !== undefined);

function windowsOf(step: Step): (WindowRef & { app?: string })[] {
  if (step.action === 'window') return [step];
  if (step.action === 'script') return step.fallback?.flatMap(windowsOf) ?? [];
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
export function soleVisits(steps: Step[]): Visit[] {
  return steps.flatMap((window, start) => {
    if (window.action !== 'window' || window.optional) return [];
    const next = steps.findIndex((step, i) => i > start && step.action === 'window');
    const following = steps.slice(start + 1, next < 0 ? undefined : next);
    const own = following.slice(0, following.findLastIndex((step) => !needsNoWindow(step)) + 1);
    const others = steps.toSpliced(start, own.length + 1);
    const shared = others.flatMap(windowsOf).some((other) => mayBeSame(window, other));
    const plain = own.filter((step): step is UiStep => step.action !== 'script' && !step.optional);
    return own.length && plain.length === own.length && !shared ? [{ window, steps: own as UiStep[] }] : [];
  });
}
