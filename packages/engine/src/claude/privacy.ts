import { mapTemplates, PARAM_NAME, paramsIn, type Step, type TaskBody, walkTask } from '@reprise/schema';

const NAMES = new RegExp(PARAM_NAME, 'gu');

/** Whether a secret of the task goes anywhere but into a password field, so that a screenshot might show it. */
export function mayShowSecret(task: TaskBody): boolean {
  const { params = {} } = task;
  const isSecret = (name: string) => Object.hasOwn(params, name) && params[name]?.secret;
  const shows = (step: Step): boolean => {
    const hidden = step.action === 'type' && step.target?.role === 'password text';
    let shown = false;
    mapTemplates(step, (template, field) => {
      shown ||= !(hidden && field === 'text') && paramsIn(template).some((it) => it.match(NAMES)?.some(isSecret));
      return template;
    });
    return shown;
  };
  return walkTask(task).some(({ step }) => shows(step));
}

export const SECRET_ON_SCREEN = 'the task types a secret outside a password field, where a screenshot might show it';
