// Puts what was recorded into a task that exists, and keeps the rest of that task.

import {
  mapSteps,
  mapTargetTemplates,
  mapTemplates,
  paramsIn,
  type Step,
  type Target,
  type TaskDraft,
  walkSteps,
  walkTask,
} from '@reprise/schema';
import { FIELDS } from '../../desktop/tree/roles.ts';
import { describeTarget } from '../../target/describe.ts';
import { AnalysisError } from '../error.ts';
import { freeName, valueTarget } from '../marks.ts';
import { reviewOf } from '../review.ts';
import { usesVariable } from '../rows/loop.ts';
import { type Place, withStepsAt } from './place.ts';
import { joinWindows } from './windows.ts';

/** The names of a task's parameters, outputs and loops. */
export const namesIn = (task: TaskDraft): string[] => [
  ...Object.keys(task.params ?? {}),
  ...walkTask(task).flatMap(({ step }) => ('as' in step && step.as) || []),
];

/** A secret that is typed anew is the one that the replaced steps typed. Any other gets a name of its own. */
function joinParams(task: TaskDraft, replaced: Step[], recorded: TaskDraft): Pick<TaskDraft, 'params' | 'steps'> {
  const params = { ...task.params };
  const typed = [...new Set(reviewOf({ params, steps: replaced }).places.map(({ param }) => param))].filter(
    (it) => params[it]?.secret,
  );
  const secrets = Object.entries(recorded.params ?? {}).filter(([, { secret }]) => secret);
  const renamed = new Map<string, string>();
  for (const [i, [name, param]] of secrets.entries()) {
    const same = typed.length === secrets.length ? typed[i] : undefined;
    const free = same ?? freeName('password', [...namesIn(task), ...Object.keys(params)]);
    params[free] ??= param;
    renamed.set(`{{${name}}}`, `{{${free}}}`);
  }
  for (const [name, param] of Object.entries(recorded.params ?? {})) if (!param.secret) params[name] ??= param;
  const steps = mapSteps(recorded.steps, (step) => mapTemplates(step, (template) => renamed.get(template) ?? template));
  return { params, steps };
}

export function withRecordedSteps(task: TaskDraft, place: Place, recorded: TaskDraft): TaskDraft {
  const { replaced, loop } = place;
  const follows = (steps: Step[]) => walkSteps(steps).some(({ step }) => loop && usesVariable(step, loop.as));
  if (follows(replaced) && !follows(recorded.steps))
    throw new AnalysisError(
      `into: the steps to replace follow the loop's ${loop?.as}, and the recorded ones would do the same in every round. Work on a row, and name it in each`,
    );
  const { params, steps } = joinParams(task, replaced, recorded);
  const joined = joinWindows(
    task,
    place,
    mapSteps(steps, (step) => ({ ...step, description: undefined })),
  );
  const note = walkSteps(replaced)
    .flatMap(({ step }) => step.note ?? [])
    .join(' ');
  const heir = joined.find(({ action }) => action !== 'window');
  return withStepsAt(
    { ...task, params },
    place,
    joined.map((step) => (step === heir && note ? { ...step, note } : step)),
  );
}

function placeholdersIn({ name, near }: Target): string[] {
  const found: string[] = [];
  mapTargetTemplates({ name, near }, (template) => {
    found.push(...paramsIn(template));
    return template;
  });
  return found;
}

/** The step stays as it is, but for its target. */
export function withPointedTarget(task: TaskDraft, place: Place, recorded: TaskDraft): TaskDraft {
  const [step] = place.replaced;
  const click = recorded.steps.find((it) => it.action === 'click');
  if (
    !step ||
    !click ||
    !('target' in step || step.action === 'type') ||
    (step.action === 'read' && step.format === 'table')
  )
    throw new AnalysisError('into.only: that step has no control to point at. Record it anew');
  if (
    step.action === 'type' &&
    click.target.role &&
    !FIELDS.has(click.target.role) &&
    !click.target.cell &&
    click.target.role !== 'combo box'
  )
    throw new AnalysisError(`into.only: ${describeTarget(click.target)} takes no typing`);
  const old = step.target ?? {};
  let target = step.action === 'read' ? valueTarget(click.target) : click.target;
  const lost = () => placeholdersIn(old).find((it) => !placeholdersIn(target).includes(it));
  // The person pointed at the control in one row, and the step goes on choosing its own.
  if (lost() && target.near && placeholdersIn({ near: old.near }).length)
    target = {
      ...target,
      near: old.near,
      dom: target.dom && { ...target.dom, id: undefined, name: undefined },
      cell: target.cell && { ...target.cell, keyColumn: old.cell?.keyColumn, keyHeader: old.cell?.keyHeader },
    };
  if (lost())
    throw new AnalysisError(
      `into.only: {{${lost()}}} chooses the step's target, and has no place in ${describeTarget(target)}. Record the step anew`,
    );
  const effect = 'effect' in step && step.effect && { effect: { ...step.effect, area: undefined } };
  return withStepsAt(task, place, [{ ...step, ...effect, target, warning: click.warning } as Step]);
}
