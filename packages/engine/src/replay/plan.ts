// What can be said of a run before it starts.
import {
  paramsIn,
  type RunOptions,
  type Step,
  type StepOf,
  type Target,
  type TaskDraft,
  withoutScripts,
} from '@reprise/schema';
import { describeStep } from '../analyze/describe.ts';
import { isTerminal } from '../desktop/apps/kinds.ts';

export interface PlannedStep {
  step: Step;
  /** From 1. */
  order: number;
  stepId: string;
  description: string;
}

type Options = Partial<Pick<RunOptions, 'evolve' | 'from' | 'to' | 'dryRun'>>;

const ONE_LINE_ROLES = new Set(['entry', 'password text', 'spin button', 'combo box', 'table cell']);

/** Every step of the task, as a run with these options numbers them. */
export const numberSteps = (task: TaskDraft, { evolve = true }: Options): PlannedStep[] =>
  (evolve ? task.steps : withoutScripts(task.steps)).map((step, i) => ({
    step,
    order: i + 1,
    stepId: step.id ?? String(i + 1),
    description: step.description ?? describeStep(step),
  }));

/** The steps that a run will report. */
export function planSteps(task: TaskDraft, options: Options): PlannedStep[] {
  const { from = 1, to, dryRun } = options;
  return numberSteps(task, options).slice(from - 1, dryRun ? from : to);
}

/** Why these values cannot be typed, if one would press a key that leaves its field or runs a command. */
export function paramFault(task: TaskDraft, params: Record<string, string>): string | undefined {
  let field: Target | undefined;
  let app: Target | undefined;
  for (const step of withoutScripts(task.steps)) {
    if (step.action === 'window') {
      app = isTerminal(step.class ?? step.app) ? { role: 'terminal' } : undefined;
      field = undefined;
    }
    if (step.action === 'click') field = step.target;
    const fault = step.action === 'type' && typingFault(step, task, params, step.target ?? app ?? field);
    if (fault) return fault;
  }
  return undefined;
}

export function typingFault(
  step: StepOf<'type'>,
  task: TaskDraft,
  values: Record<string, string>,
  field?: Target,
): string | undefined {
  const atPrompt = field?.role === 'terminal';
  const oneLine = field?.oneLine ?? ONE_LINE_ROLES.has(field?.role ?? '');
  for (const name of paramsIn(step.text)) {
    const value = values[name] ?? '';
    if (/[^\P{Cc}\t\r\n]/u.test(value)) return `the parameter ${name} holds a control character, which cannot be typed`;
    if (!/[\t\r\n]/.test(value) || !(atPrompt ? !task.params?.[name]?.raw : oneLine)) continue;
    const key = /[\r\n]/.test(value) ? 'a line break, which would press Enter' : 'a tab, which would press Tab';
    return `the parameter ${name} holds ${key} ${atPrompt ? 'in a terminal (declare it raw to allow that)' : 'in a one-line field'}`;
  }
  return undefined;
}
