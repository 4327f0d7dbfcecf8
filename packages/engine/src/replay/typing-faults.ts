// Values that cannot be typed, because one of their characters would leave the field or run a command.

import type { StepOf, Target, TaskDraft } from '@reprise/schema';
import { paramsIn, walkSteps, withoutScripts } from '@reprise/schema';
import { isTerminal } from '../desktop/apps/profiles.ts';

const ONE_LINE_ROLES = new Set(['entry', 'password text', 'spin button', 'combo box', 'table cell']);

/** Why these values cannot be typed, if one would press a key that leaves its field or runs a command. */
export function paramFault(task: TaskDraft, params: Record<string, string>): string | undefined {
  let field: Target | undefined;
  let app: Target | undefined;
  for (const { step } of walkSteps(withoutScripts(task.steps))) {
    if (step.action === 'window') {
      app = isTerminal(step) ? { role: 'terminal' } : undefined;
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
  field?: Target & { isLeftByTab?: boolean },
): string | undefined {
  const atPrompt = field?.role === 'terminal';
  const oneLine = field?.oneLine ?? ONE_LINE_ROLES.has(field?.role ?? '');
  for (const name of paramsIn(step.text)) {
    const value = values[name] ?? '';
    if (/[^\P{Cc}\t\r\n]/u.test(value)) return `the parameter ${name} holds a control character, which cannot be typed`;
    if (field?.isLeftByTab && !oneLine && value.includes('\t') && !task.params?.[name]?.raw)
      return `the parameter ${name} holds a tab, which would leave a field of a page (declare it raw to allow that)`;
    if (!/[\t\r\n]/.test(value) || !(atPrompt ? !task.params?.[name]?.raw : oneLine)) continue;
    const key = /[\r\n]/.test(value) ? 'a line break, which would press Enter' : 'a tab, which would press Tab';
    return `the parameter ${name} holds ${key} ${atPrompt ? 'in a terminal (declare it raw to allow that)' : 'in a one-line field'}`;
  }
  return undefined;
}
