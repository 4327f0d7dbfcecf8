// A tick box follows the column of its name, where that says yes or no.

import { type Step, targetsOf } from '@reprise/schema';
import { sameCaption } from '../../text/compare.ts';
import { escapeRegExp } from '../../text/patterns.ts';
import { PHRASES } from '../../text/phrases.ts';
import { quote } from '../../text/quote.ts';
import type { LoopParts } from './loop.ts';
import { frameOf, isInTable, placeholderOf, type ShownRow } from './shown-row.ts';

interface YesNoColumn {
  column: string;
  /** What the shown row says. */
  isYes: boolean;
  /** The spellings that were seen. */
  yes: string[];
  no: string[];
}

function yesNoColumns({ columns }: ShownRow): YesNoColumn[] {
  return columns.flatMap(({ column, texts }) => {
    const distinct = [...new Set(texts)];
    const yes = distinct.filter((it) => PHRASES.yes.test(it));
    const no = distinct.filter((it) => it === '' || PHRASES.no.test(it));
    const isYesNo = yes.length > 0 && yes.length + no.length === distinct.length;
    return isYesNo ? { column, isYes: yes.includes(texts[0] ?? ''), yes, no } : [];
  });
}

const anyOf = (texts: string[]): string => `^(${texts.map(escapeRegExp).join('|')})$`;

/** A cell that says neither yes nor no stops the run, so that it is not taken for a no. */
function stepsFor(step: Step, value: string, { yes, no }: YesNoColumn): Step[] {
  const { frames } = step;
  const setTo = (wanted: boolean) =>
    'effect' in step
      ? { ...step, effect: { ...step.effect, state: { ...step.effect?.state, checked: wanted } } }
      : step;
  const when = yes.length === 1 ? { value, equals: yes[0] } : { value, matches: anyOf(yes) };
  return [
    { action: 'expect', value, matches: anyOf([...new Set([...yes, ...no, ''])]), frames },
    { action: 'if', when, steps: [setTo(true)], else: [setTo(false)], frames },
  ];
}

/**
 * The box has to agree with the shown row. One who ticks "Insured" for a row that says "No" is changing that, and means to
 * tick it for every row.
 */
export function followTickBoxes(steps: Step[], { row, variable, from, frames }: LoopParts): Step[] {
  const columns = yesNoColumns(row);
  return steps.flatMap((step) => {
    if ((step.action !== 'click' && step.action !== 'key') || (step.frames?.[0] ?? 0) < from) return step;
    const [{ target }, checked] = [step, step.effect?.state?.checked];
    if (!target || checked === undefined || target.role === 'radio button') return step;
    const isInSource = isInTable(target) && frameOf({ step }, frames)?.window?.id === row.table.window.id;
    const captions = isInSource ? [] : [target.name, target.label];
    const named = columns.find(({ column }) => captions.some((it) => it && sameCaption(it, column)));
    return named?.isYes === checked ? stepsFor(step, `{{${placeholderOf(variable, named)}}}`, named) : step;
  });
}

/** A box that the person left alone shows in no step, so all that can be seen is a column that nothing follows. */
export function tickBoxWarnings(steps: Step[], { row, variable }: LoopParts): string[] {
  const written = JSON.stringify(steps.filter((step) => step.action !== 'expect'));
  const isWorkedOn = (column: string) => steps.flatMap(targetsOf).some((it) => it.column === column);
  return yesNoColumns(row)
    .filter((it) => it.no.length && !isWorkedOn(it.column))
    .filter((it) => !written.includes(JSON.stringify(`{{${placeholderOf(variable, it)}}}`).slice(1, -1)))
    .map(
      ({ column }) =>
        `The column ${quote(column)} says yes in some rows and no in others, and every ${variable} is treated alike. For a tick box of that name to follow it, show a row that says yes, and tick the box`,
    );
}
