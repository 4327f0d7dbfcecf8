// Tells a task's expressions from text that merely has double braces in it, such as a template that is typed into an editor.
import {
  checksOf,
  isPlainName,
  mapTask,
  mapTemplates,
  PARAM_NAME,
  paramsIn,
  parseTemplate,
  type Step,
  type StepScope,
  type TaskBody,
  type WalkedStep,
  walkScopes,
  withExpressionsAsText,
} from '@reprise/schema';
import { parseExpression } from '../../text/liquid.ts';
import { hasFormat2Fields } from './format-fields.ts';

const FIRST_NAME = new RegExp(String.raw`^\s*(${PARAM_NAME})\s*([.[|])?`, 'u');
const UNCLOSED = /\{\{([^{}\n]*\}*)/g;

export interface PlaceholderFault {
  path: WalkedStep['path'];
  message: string;
  /** It was surely meant as a placeholder, so typing it as it stands would be a wrong action. */
  stopsRuns: boolean;
}

interface Place extends StepScope {
  /** The task cannot be one that was written for format 1, which typed `{{name + 1}}` as it stood. */
  isFormat2: boolean;
  /** The step tests a `value`. As plain text, that would always give the same answer. */
  testsValue: boolean;
}

function walkTemplates(
  task: TaskBody,
  isFormat2: boolean,
  visit: (template: string, walked: WalkedStep, place: Place) => void,
): void {
  walkScopes(task, (walked, scope) => {
    const testsValue = checksOf(walked.step).some(({ value }) => value !== undefined);
    mapTemplates(walked.step, (template) => {
      visit(template, walked, { ...scope, isFormat2, testsValue });
      return template;
    });
  });
}

function beginsWithName(source: string, { names, isFormat2 }: Place): boolean {
  const [, name = '', sign] = FIRST_NAME.exec(source) ?? [];
  return names.has(name) && (isFormat2 || sign !== undefined);
}

function judge(source: string, place: Place): { reason?: string; isMeant: boolean } {
  const { names, loopNames, testsValue } = place;
  const expression = parseExpression(source);
  const unknown = typeof expression === 'string' ? undefined : expression.names.find((name) => !names.has(name));
  const reason = typeof expression === 'string' ? expression : unknown && `nothing is called ${unknown}`;
  return { reason, isMeant: !reason || loopNames.size > 0 || testsValue || beginsWithName(source, place) };
}

/** What begins like a placeholder of the task, and lacks a closing brace or quote. */
const unclosedIn = (template: string, place: Place): string[] =>
  parseTemplate(template)
    .flatMap((part) => ('text' in part ? [...part.text.matchAll(UNCLOSED)] : []))
    .flatMap(([whole, source = '']) => (beginsWithName(source, place) ? [whole] : []));

export function placeholderFaults(task: TaskBody): PlaceholderFault[] {
  const faults: PlaceholderFault[] = [];
  walkTemplates(task, hasFormat2Fields(task), (template, { path }, place) => {
    const complain = (written: string, reason: string, stopsRuns: boolean) => {
      const result = stopsRuns ? 'The task cannot run until that is mended' : 'It stays as it is written';
      faults.push({ path, message: `${written} is not a valid placeholder: ${reason}. ${result}`, stopsRuns });
    };
    for (const source of paramsIn(template).filter((it) => !isPlainName(it))) {
      const { reason, isMeant } = judge(source, place);
      if (reason) complain(`{{${source}}}`, reason, isMeant);
    }
    for (const written of unclosedIn(template, place))
      complain(written, 'a brace or a quote is not closed', place.isFormat2);
  });
  return faults;
}

function withText<T extends TaskBody>(
  task: T,
  isFormat2: boolean,
  isText: (source: string, place: Place) => boolean,
): T {
  const texts = new Map<Step, Set<string>>();
  walkTemplates(task, isFormat2, (template, { step }, place) => {
    for (const source of paramsIn(template))
      if (!isPlainName(source) && isText(source, place)) texts.set(step, (texts.get(step) ?? new Set()).add(source));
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
  withText(task, hasFormat2Fields(task), (source, place) => !judge(source, place).isMeant);

/** Format 1 knew only `{{name}}`, and typed all else as it stood. What format 2 would evaluate is escaped. */
export const migrateFromFormat1 = <T extends TaskBody>(task: T): T =>
  withText(task, true, (source, place) => judge(source, place).isMeant);
