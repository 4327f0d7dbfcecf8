// The one way through steps that hold other steps, and through the templates of a step.
import { Check, walkChecks } from './check.ts';
import { Target } from './evidence.ts';
import type { Param } from './param.ts';
import { STEP_SHAPES, type Step, type StepOf } from './step.ts';
import { BUILT_IN_PARAMS } from './template.ts';
import { mapTemplatesOf, type TemplateChange } from './template-fields.ts';

type ListFields<S> = { [K in keyof S]-?: NonNullable<S[K]> extends { action: string }[] ? K : never }[keyof S];
type Nesting = {
  [A in Step['action'] as [ListFields<StepOf<A>>] extends [never] ? never : A]: ListFields<StepOf<A>>[];
};

/** For each action that holds steps, the fields in which it does. */
const NESTING: Nesting = {
  script: ['fallback'],
  if: ['steps', 'else'],
  each: ['steps'],
  repeat: ['steps'],
};

/** The parts of a task that decide what it does. */
export interface TaskBody {
  params?: Record<string, Param>;
  steps: Step[];
  finally?: Step[];
}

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

/** Every step of a task, those of `finally` included. */
export const walkTask = (task: TaskBody): WalkedStep[] => [
  ...walkSteps(task.steps, ['steps']),
  ...walkSteps(task.finally ?? [], ['finally']),
];

/** How a person counts the step at a path of `walkTask`: `2`, `2.1`, `2.else.1` or `finally.1`. */
export const numberOfStep = (path: WalkedStep['path']): string =>
  path.flatMap((part) => (typeof part === 'number' ? part + 1 : part === 'steps' ? [] : part)).join('.');

/** What holds at one step of a task. */
export interface StepScope {
  /** All that its placeholders may use. */
  names: ReadonlySet<string>;
  /** The variables of the loops around it. */
  loopNames: ReadonlySet<string>;
  loops: number;
  depth: number;
}

/** The names of the lists that `set` appends to. They are empty when a run begins. */
export const appendedLists = (task: TaskBody): string[] =>
  walkTask(task).flatMap(({ step }) => (step.action === 'set' && step.append !== undefined ? [step.as] : []));

/** Calls `visit` for every step, in the order of `walkTask`. A scope is good only during the call. */
export function walkScopes(task: TaskBody, visit: (walked: WalkedStep, scope: StepScope) => void): void {
  const names = new Set<string>([...BUILT_IN_PARAMS, ...Object.keys(task.params ?? {}), ...appendedLists(task)]);
  function enter(steps: Step[], above: WalkedStep['path'], scope: StepScope): void {
    for (const [i, step] of steps.entries()) {
      const variable = step.action === 'each' ? [step.as] : [];
      const isNew = variable.filter((name) => !names.has(name));
      for (const name of isNew) names.add(name);
      visit({ step, path: [...above, i] }, scope);
      const loops = scope.loops + Number(step.action === 'each' || step.action === 'repeat');
      for (const [field, inner] of innerSteps(step)) {
        const loopNames = new Set([...scope.loopNames, ...variable]);
        enter(inner, [...above, i, field], { names, loopNames, loops, depth: scope.depth + 1 });
      }
      for (const name of isNew) names.delete(name);
      if (step.action !== 'each' && 'as' in step && step.as) names.add(step.as);
    }
  }
  const top = { names, loopNames: new Set<string>(), loops: 0, depth: 0 };
  enter(task.steps, ['steps'], top);
  enter(task.finally ?? [], ['finally'], top);
}

/** A copy with `change` applied to every step at every depth, in the order of `walkSteps`. */
export function mapSteps(steps: Step[], change: (step: Step) => Step): Step[] {
  return steps.map((original) => mapInnerSteps(change(original), (list) => mapSteps(list, change)));
}

/** A copy of a step with `change` applied to each list of steps that it holds. */
export const mapInnerSteps = (step: Step, change: (steps: Step[]) => Step[]): Step => ({
  ...step,
  ...Object.fromEntries(innerSteps(step).map(([field, list]) => [field, change(list)])),
});

/** A copy of a task with `change` applied to every step, in the order of `walkTask`. */
export const mapTask = <T extends TaskBody>(task: T, change: (step: Step) => Step): T => ({
  ...task,
  steps: mapSteps(task.steps, change),
  ...(task.finally && { finally: mapSteps(task.finally, change) }),
});

/** A copy of a step with `change` applied to each of its own templates. Those of the steps that it holds are left. */
export function mapTemplates<S extends Step>(step: S, change: TemplateChange): S {
  const schema = STEP_SHAPES.find(({ shape }) => shape.action.value === step.action);
  return schema ? mapTemplatesOf(schema, step, change) : step;
}

export const mapTargetTemplates = (target: Target, change: TemplateChange): Target =>
  mapTemplatesOf(Target, target, change);

export const mapCheckTemplates = (check: Check, change: TemplateChange): Check => mapTemplatesOf(Check, check, change);

/** The checks that a step makes, at every depth of `all` and `any`. */
export function checksOf(step: Step): Check[] {
  const check =
    step.action === 'expect' ? step : step.action === 'if' ? step.when : step.action === 'each' && step.where;
  return check ? walkChecks(check) : [];
}

/** The targets that a step acts on or looks at. */
export const targetsOf = (step: Step): Target[] =>
  [
    'target' in step ? step.target : undefined,
    'to' in step ? step.to : undefined,
    ...checksOf(step).map((check) => (check === step ? undefined : check.target)),
  ].filter((it) => it !== undefined);

/** The steps as they are done on the screen: a script that stands for UI steps gives way to them. */
export const withoutScripts = (steps: Step[]): Step[] =>
  steps.flatMap((step) =>
    step.action === 'script' && step.fallback?.length
      ? step.fallback
      : innerSteps(step).length
        ? mapInnerSteps(step, withoutScripts)
        : step,
  );

/** The names of the tasks that a task calls itself. */
export const tasksCalledBy = (task: TaskBody): string[] => [
  ...new Set(walkTask(task).flatMap(({ step }) => (step.action === 'call' ? [step.task] : []))),
];
