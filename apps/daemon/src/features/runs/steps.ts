import { pathOf, type RunError, type RunEvent, type RunStatus, type StepResult } from '@reprise/schema';

export const pendingStep = ({
  stepId,
  order,
  path,
  description,
}: Pick<StepResult, 'stepId' | 'order' | 'path' | 'description'>): StepResult => ({
  stepId,
  order,
  path,
  description,
  status: 'pending',
  locator: null,
  confidence: null,
  verified: false,
  proof: 'none',
  durationMs: null,
  log: [],
  error: null,
});

/** Brings a run's steps, by path, up to date with one of its events. */
export function applyEvent(steps: Map<string, StepResult>, event: RunEvent): void {
  if (event.type === 'step.started')
    steps.set(pathOf(event), { ...pendingStep(event), status: 'running', screenshots: event.screenshots });
  else if (event.type === 'step.log') steps.get(pathOf(event))?.log.push(event.message);
  else if (event.type === 'step.finished') {
    const { type: _type, seq: _seq, runId: _runId, at: _at, ...result } = event;
    steps.set(pathOf(event), result);
  }
}

export const byPath = (steps: StepResult[]): Map<string, StepResult> =>
  new Map(steps.map((step) => [pathOf(step), step]));

/** The steps inside another have its order, and stay after it as they were started. */
export const inOrder = (steps: Map<string, StepResult>): StepResult[] =>
  [...steps.values()].sort((a, b) => a.order - b.order);

/**
 * The final result of a step once its run has ended: a pending step is skipped, and a running one ends as the run did.
 */
export function closeStep(step: StepResult, status: RunStatus, error: RunError | null): StepResult {
  if (step.status === 'pending') return { ...step, status: 'skipped' };
  return step.status === 'running' ? { ...step, status: status === 'cancelled' ? status : 'failed', error } : step;
}

export const isEnded = (status: RunStatus): boolean => status !== 'queued' && status !== 'running';
