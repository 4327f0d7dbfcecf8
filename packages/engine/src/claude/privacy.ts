import { mapTemplates, paramsIn, type Step, type TaskDraft, walkSteps } from '@reprise/schema';

/** Whether a secret of the task goes anywhere but into a password field, so that a screenshot might show it. */
export function mayShowSecret({ params = {}, steps }: Pick<TaskDraft, 'params' | 'steps'>): boolean {
  const isSecret = (name: string) => Object.hasOwn(params, name) && params[name]?.secret;
  const shows = (step: Step): boolean => {
    const hidden = step.action === 'type' && step.target?.role === 'password text';
    let shown = false;
    mapTemplates(step, (template, field) => {
      shown ||= !(hidden && field === 'text') && paramsIn(template).some(isSecret);
      return template;
    });
    return shown;
  };
  return walkSteps(steps).some(({ step }) => shows(step));
}

export const SECRET_ON_SCREEN = 'the task types a secret outside a password field, where a screenshot might show it';
