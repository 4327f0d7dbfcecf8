// Tells a task's expressions from text that merely has double braces in it, such as a template that is typed into an editor.
import {
  isPlainName,
  mapTask,
  mapTemplates,
  PARAM_NAME,
  paramsIn,
  type Step,
  type StepScope,
  type TaskBody,
  type WalkedStep,
  walkScopes,
  withExpressionsAsText,
} from '@reprise/schema';
import { parseExpression } from '../../text/liquid.ts';

const FIRST_NAME = new RegExp(String.raw`^\s*(${PARAM_NAME})\s*[.[|]`, 'u');

export interface PlaceholderFault {
  path: WalkedStep['path'];
  message: string;
  /** It was surely meant as a placeholder, so typing it as it stands would be a wrong action. */
  stopsRuns: boolean;
}

function judge(source: string, { names, loopNames }: StepScope): { reason?: string; isMeant: boolean } {
  const expression = parseExpression(source);
  const unknown = typeof expression === 'string' ? undefined : expression.names.find((name) => !names.has(name));
  const reason = typeof expression === 'string' ? expression : unknown && `nothing is called ${unknown}`;
  return { reason, isMeant: !reason || loopNames.size > 0 || names.has(FIRST_NAME.exec(source)?.[1] ?? '') };
}

export function placeholderFaults(task: TaskBody): PlaceholderFault[] {
  const faults: PlaceholderFault[] = [];
  walkScopes(task, ({ step, path }, scope) => {
    mapTemplates(step, (template) => {
      for (const source of paramsIn(template).filter((it) => !isPlainName(it))) {
        const { reason, isMeant } = judge(source, scope);
        const result = isMeant ? 'The task cannot run until that is mended' : 'It stays as it is written';
        if (reason)
          faults.push({
            path,
            message: `{{${source}}} is not a valid placeholder: ${reason}. ${result}`,
            stopsRuns: isMeant,
          });
      }
      return template;
    });
  });
  return faults;
}

function withText<T extends TaskBody>(task: T, isText: (source: string, scope: StepScope) => boolean): T {
  const texts = new Map<Step, Set<string>>();
  walkScopes(task, ({ step }, scope) => {
    mapTemplates(step, (template) => {
      for (const source of paramsIn(template))
        if (!isPlainName(source) && isText(source, scope)) texts.set(step, (texts.get(step) ?? new Set()).add(source));
      return template;
    });
  });
  if (!texts.size) return task;
  return mapTask(task, (step) => {
    const sources = texts.get(step);
    if (!sources) return step;
    const asText = (template: string) => withExpressionsAsText(template, (source) => sources.has(source));
    // `mapTemplates` copies the lists of inner steps but not those steps, so they are still found in `texts`.
    return { ...mapTemplates(step, asText), ...(step.description && { description: asText(step.description) }) };
  });
}

/** The task as it is run: what is not meant as a placeholder is escaped, so that all which is left can be evaluated. */
export const withOnlyPlaceholders = <T extends TaskBody>(task: T): T =>
  withText(task, (source, scope) => !judge(source, scope).isMeant);

/** Format 1 knew only `{{name}}`, and typed all else as it stood. What format 2 would evaluate is escaped. */
export const migrateFromFormat1 = <T extends TaskBody>(task: T): T =>
  withText(task, (source, scope) => judge(source, scope).isMeant);
