// What follows from the results of a run's steps. Only types are imported, because the dashboard and the command line load this file.
import type { StepResult } from './run.ts';

type Placed = Pick<StepResult, 'order' | 'path'>;

export const pathOf = ({ path, order }: Placed): string => path ?? String(order);

export const isInside = (inner: Placed, outer: Placed): boolean =>
  ['.', '['].some((mark) => pathOf(inner).startsWith(pathOf(outer) + mark));

/** How many steps lie around it. */
export const depthOf = (step: Placed): number =>
  pathOf(step)
    .replace(/^finally\.|else\.|finally\./g, '')
    .split('.').length - 1;

/** The step at which a run failed. The steps around it fail with it, and come before it in the list. */
export function failedStepOf<Result extends Placed & Pick<StepResult, 'status'>>(steps: Result[]): Result | undefined {
  const failed = steps.filter(({ status }) => status === 'failed');
  return failed.find((step, i) => !failed[i + 1] || !isInside(failed[i + 1] as Result, step));
}
