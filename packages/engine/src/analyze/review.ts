// What a person should look at in a task before it is saved.

import { type Analysis, mapTemplates, numberOfStep, paramsIn, type TaskBody, walkTask } from '@reprise/schema';
import { describeStep } from '../replay/actions/table.ts';

type Review = Required<Pick<Analysis, 'weak' | 'outcome' | 'places'>>;

export function reviewOf(task: TaskBody): Review {
  const review: Review = { weak: [], outcome: [], places: [] };
  for (const { step, path } of walkTask(task)) {
    const number = numberOfStep(path);
    if (step.warning) review.weak.push({ step: number, reason: step.warning });
    if (step.action === 'expect' && step.learned)
      review.outcome.push({ step: number, description: describeStep(step) });
    const seen = new Set<string>();
    mapTemplates(step, (template, field) => {
      for (const param of paramsIn(template)) {
        const key = JSON.stringify([param, field, template]);
        if (Object.hasOwn(task.params ?? {}, param) && !seen.has(key))
          review.places.push({ param, step: number, field, template, frames: step.frames });
        seen.add(key);
      }
      return template;
    });
  }
  return review;
}
