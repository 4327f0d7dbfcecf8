// The one way through steps that hold other steps, and through the templates of a step.
import { Target } from './evidence.ts';
import { Step, type StepOf } from './step.ts';
import { mapTemplatesOf, type TemplateChange } from './template-fields.ts';

type ListFields<S> = { [K in keyof S]-?: NonNullable<S[K]> extends { action: string }[] ? K : never }[keyof S];
type Nesting = {
  [A in Step['action'] as [ListFields<StepOf<A>>] extends [never] ? never : A]: ListFields<StepOf<A>>[];
};

/** For each action that holds steps, the fields in which it does. */
const NESTING: Nesting = {
  script: ['fallback'],
};

/** The lists of steps that a step holds, each with the name of its field. */
export function innerSteps(step: Step): [field: string, steps: Step[]][] {
  const fields: string[] = NESTING[step.action as keyof Nesting] ?? [];
  return fields.flatMap((field) => {
    const steps = (step as unknown as Record<string, Step[] | undefined>)[field];
    return steps ? [[field, steps]] : [];
  });
}

export interface WalkedStep {
  step: Step;
  /** The indices and field names that lead to it, such as `[2, 'fallback', 0]`. */
  path: (string | number)[];
}

/** Every step at every depth, each before the steps that it holds. */
export function walkSteps(steps: Step[], above: WalkedStep['path'] = []): WalkedStep[] {
  return steps.flatMap((step, i) => [
    { step, path: [...above, i] },
    ...innerSteps(step).flatMap(([field, inner]) => walkSteps(inner, [...above, i, field])),
  ]);
}

/** A copy with `change` applied to every step at every depth, in the order of `walkSteps`. */
export function mapSteps(steps: Step[], change: (step: Step) => Step): Step[] {
  return steps.map((original) => {
    const step = change(original);
    const inner = innerSteps(step).map(([field, list]) => [field, mapSteps(list, change)]);
    return { ...step, ...Object.fromEntries(inner) };
  });
}

/** A copy of a step with `change` applied to each of its own templates. Those of the steps that it holds are left. */
export function mapTemplates<S extends Step>(step: S, change: TemplateChange): S {
  const schema = Step.options.find(({ shape }) => shape.action.value === step.action);
  return schema ? mapTemplatesOf(schema, step, change) : step;
}

export const mapTargetTemplates = (target: Target, change: TemplateChange): Target =>
  mapTemplatesOf(Target, target, change);

/** The targets that a step acts on or looks at. */
export const targetsOf = (step: Step): Target[] =>
  ['target' in step ? step.target : undefined, 'to' in step ? step.to : undefined].filter((it) => it !== undefined);

/** The steps as they are done on the screen: a script that stands for UI steps gives way to them. */
export const withoutScripts = (steps: Step[]): Step[] =>
  steps.flatMap((step) => (step.action === 'script' && step.fallback?.length ? step.fallback : step));
