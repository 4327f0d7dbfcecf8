// Makes a loop over a table of the steps that were shown for one of its rows.

import { type Frame, literal, mapTemplates, paramsIn, type Step, type StepOf, targetsOf } from '@reprise/schema';
import { FIELDS, SCROLLERS, TOPS } from '../../desktop/tree/roles.ts';
import type { Aftermath } from '../../record/aftermath.ts';
import { isInSheet } from '../../target/target.ts';
import { sameCaption, samePage } from '../../text/compare.ts';
import { quote } from '../../text/quote.ts';
import { AnalysisError } from '../error.ts';
import { enteredText, isWindowStep, type StepDraft, windowStepOf } from '../steps.ts';
import { frameOf, type ShownRow } from './shown-row.ts';

type WindowStep = StepOf<'window'>;

export function usesVariable(step: Step, variable: string): boolean {
  const placeholders: string[] = [];
  mapTemplates(step, (template) => {
    placeholders.push(...paramsIn(template));
    return template;
  });
  return placeholders.some((it) => it.trim().split(/[.[\s|]/)[0] === variable);
}

/**
 * The first frame of the work on the row. What was done before in the table's own window, such as a search, brought the
 * table about, and is done once. So is signing in.
 */
export function firstFrameOfRound(drafts: StepDraft[], { table, firstUse }: ShownRow, frames: Frame[]): number {
  const isTypedBeside = firstUse.event.type === 'text' && firstUse.window?.id === table.window.id;
  const earlier = drafts.filter(({ step }) => step.action !== 'window' && (step.frames?.[0] ?? 0) < firstUse.index);
  const secret = earlier.findLastIndex((it) => it.secret);
  const last = earlier.findLast((draft, i) => {
    const frame = frameOf(draft, frames);
    if (secret >= 0 && i <= secret + 1) return true;
    if (frame?.window?.id !== table.window.id || draft.step.action === 'scroll') return false;
    return !isTypedBeside || frame.at < table.at;
  });
  return (last?.step.frames?.at(-1) ?? 0) + 1;
}

/** Without the visits to windows in which nothing is done. */
function withoutEmptyVisits(steps: Step[]): Step[] {
  const visited = steps.filter((step, i) => !isWindowStep(step) || (steps[i + 1] && !isWindowStep(steps[i + 1])));
  return visited.filter(
    (step, i) =>
      !isWindowStep(step) || step.key === undefined || step.key !== visited.slice(0, i).findLast(isWindowStep)?.key,
  );
}

/**
 * A click that only brought its window to the front, or a sheet's cursor to a cell, shows nothing in a round that finds
 * them there already.
 */
function withoutChanceEffect(step: Step, before?: Step): Step {
  if (step.action !== 'click' || step.count || step.button || !step.effect) return step;
  const { role = '', name, label, cell } = step.target;
  const isOnBlank = !name && !label && (TOPS.has(role) || SCROLLERS.has(role) || FIELDS.has(role));
  const isChance = (cell && isInSheet(step.target)) || (isOnBlank && isWindowStep(before));
  return isChance ? { ...step, effect: { ...step.effect, screen: undefined, area: undefined } } : step;
}

function visitToTable(steps: Step[], { table }: ShownRow, frames: Frame[]): WindowStep {
  const visits = steps.filter(isWindowStep);
  const keys = steps.map((it) => (isWindowStep(it) ? it.key : 'window' in it ? it.window?.key : 0) ?? 0);
  const known = visits.find((step) => frameOf({ step }, frames)?.window?.id === table.window.id);
  return known ?? mapTemplates(windowStepOf(table.window, Math.max(0, ...keys) + 1), literal);
}

export interface LoopParts {
  row: ShownRow;
  variable: string;
  list: string;
  /** From `firstFrameOfRound`. */
  from: number;
  frames: Frame[];
}

/** The steps that are done once, and those of a round. */
function split(steps: Step[], from: number): [once: Step[], round: Step[]] {
  const at = steps.findIndex((step) => !isWindowStep(step) && (step.frames?.[0] ?? 0) >= from);
  const once = steps.slice(0, Math.max(0, at));
  const visit = once.findLast(isWindowStep);
  return [once, [...(visit ? [visit] : []), ...steps.slice(once.length)]];
}

function refuseSameRounds(round: Step[], { row, variable }: Pick<LoopParts, 'row' | 'variable'>): void {
  const acts = round.filter((step) => step.action !== 'expect');
  const ownParts = acts.map((step) => ({ ...step, window: undefined, effect: undefined }) as Step);
  if (!ownParts.some((step) => usesVariable(step, variable)))
    throw new AnalysisError(`each: no step follows the row ${quote(row.key.text)}, so every round would do the same`);
}

export function withLoop(steps: Step[], parts: LoopParts): Step[] {
  const { row, variable, list, from, frames } = parts;
  const [once, shown] = split(steps, from);
  // A run scrolls each row into view by itself.
  const isWayToRow = (step: Step) => step.action === 'scroll' && (step.frames?.[0] ?? 0) < row.firstUse.index;
  const round = withoutEmptyVisits(shown.filter((step) => !isWayToRow(step))).map((step, i, all) =>
    withoutChanceEffect(step, all[i - 1]),
  );
  refuseSameRounds(round, parts);
  const { role, headers } = row.table;
  const column = headers.find((it) => sameCaption(it, row.key.column));
  return [
    ...withoutEmptyVisits([
      ...once,
      visitToTable(steps, row, frames),
      { action: 'read', target: { role, column: column && literal(column) }, format: 'table', as: list },
    ]),
    { action: 'each', in: list, as: variable, frames: [row.firstUse.index], steps: round },
  ];
}

export function sameTextWarnings(round: Step[], variable: string): string[] {
  const same = round.flatMap((step) => {
    const text = enteredText(step);
    return text?.trim() && !paramsIn(text).length ? [quote(text)] : [];
  });
  return same.length ? [`No cell of the row holds ${same.join(', ')}, so that is typed for every ${variable}`] : [];
}

/** What a person should know of a loop before it runs. */
export function loopWarnings(steps: Step[], { variable, from, frames }: LoopParts, aftermath?: Aftermath): string[] {
  const [, round] = split(steps, from);
  const warnings = sameTextWarnings(round, variable);
  const inputs = round.filter((step) => !isWindowStep(step) && targetsOf(step).length);
  const pages = new Map(
    inputs.toReversed().flatMap((step) => {
      const window = frameOf({ step }, frames)?.window;
      return window?.url ? [[window.id, window.url] as const] : [];
    }),
  );
  for (const [id, url] of pages) {
    const last = aftermath?.changes.findLast((it) => it.window === id && it.url)?.url;
    if (last && !samePage(last, url))
      warnings.push(
        `A round begins at ${url} and ends at ${last}. Unless the next can begin there, show the way back too`,
      );
  }
  return warnings;
}
