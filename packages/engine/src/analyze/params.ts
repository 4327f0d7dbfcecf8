// Turns plain texts into templates, with a placeholder wherever a parameter's value stood.

import {
  keysMean,
  literal,
  mapTargetTemplates,
  mapTemplates,
  type Param,
  type Target,
  targetsOf,
  type UiStep,
} from '@reprise/schema';
import { leadsToShell } from '../desktop/apps/programs.ts';
import { ITEMS, TOGGLES } from '../desktop/tree/roles.ts';
import { nearOf } from '../target/target.ts';
import { asWord, escapeRegExp } from '../text/patterns.ts';
import { AnalysisError } from './error.ts';
import { enteredText, type StepDraft } from './steps.ts';

type Values = [name: string, value: string][];

const NAMED_BY_DATA = new Set([...ITEMS, 'link', 'static', 'label', 'heading', 'page tab']);

/** A shorter value is in a title, an address or a row by chance more often than because it was typed. */
const SHORTEST_TO_FOLLOW = 3;

/** Where a value stands by itself. The quantity 2 is not the 2 in "2024", "1.2" or "2.0.0.1". */
const standingAlone = (value: string): string =>
  /^\d+$/.test(value) ? `(?<!\\d[-.,:/])${asWord(value)}(?![-.,:/]\\d)` : asWord(value);

const standsIn = (texts: string[], value: string): boolean =>
  texts.some((text) => new RegExp(standingAlone(value), 'u').test(text));

/** The words of what a step picks: its targets and their rows, and the option that it comes to. */
function pickedWords({ step, row = [] }: StepDraft): string[] {
  const targets = targetsOf(step).filter((it) => !it.byLabel);
  const { fills, chosen, selection = [] } = ('effect' in step && step.effect) || {};
  const words = targets.flatMap((it) => [it.name, it.column, ...nearOf(it), ...(it.near ? row : [])]);
  return [...words, fills?.value, chosen, ...selection].filter((it) => it !== undefined);
}

/** The value begins a command line and holds more than one word, so quoting it would make it one unknown command. */
function isCommandLine(name: string, value: string, steps: UiStep[]): boolean {
  return (
    /\s/.test(value.trim()) &&
    steps.some((step, i) => {
      const before = steps[i - 1];
      const goesOn =
        before?.action === 'type' || (before?.action === 'key' && !keysMean(before.keys, 'endsCommandLine'));
      const atShell = step.action === 'type' && !step.target?.hidden && leadsToShell(step.target?.program ?? '');
      return atShell && !goesOn && step.text.trimStart().startsWith(`{{${name}}}`);
    })
  );
}

/** Where two values overlap, the longer wins. `patternOf` says where a value counts. */
function templateOf(text: string, values: Values, patternOf: (value: string) => string, used: Set<string>): string {
  if (!values.length) return literal(text);
  const any = values
    .map(([, value]) => value)
    .sort((a, b) => b.length - a.length)
    .map(patternOf)
    .join('|');
  const pattern = new RegExp(`(${any})`, 'u');
  return text
    .split(pattern)
    .map((part, i) => {
      const name = i % 2 ? values.find(([, value]) => value === part)?.[0] : undefined;
      if (!name) return literal(part);
      used.add(name);
      return `{{${name}}}`;
    })
    .join('');
}

/** A value that is in an address's host only by chance must not send a run to another server. */
function outsideHost(values: Values, url: string): Values {
  const host = URL.canParse(url) ? new URL(url).host : '';
  return values.filter(([, value]) => value === host || !standsIn([host], value));
}

/** An earlier step met the row without these words, so the task has put them there. */
const cameIntoRow = (phrase: string, key: string[], earlier: StepDraft[]): boolean =>
  earlier.some(({ row }) => row && key.every((it) => row.includes(it)) && !row.includes(phrase));

/** A parameter that names the row takes the place of whatever else told the row apart. */
function withChosenRow({ step, row = [], shared = [] }: StepDraft, values: Values, earlier: StepDraft[]): UiStep {
  if (!('target' in step) || !step.target?.near) return step;
  const { cell, near } = step.target;
  const key = nearOf(step.target);
  const chosen = row.filter((it) => values.some(([, value]) => it === value) && !cameIntoRow(it, key, earlier));
  if (!chosen.length) return step;
  // A search for the parameter has left several rows, and the person chose among them by something else.
  if (chosen.every((it) => shared.includes(it)))
    return { ...step, target: { ...step.target, near: [...new Set([near, chosen].flat())].slice(0, 20) } };
  const hasOtherKey = cell && chosen[0] !== [near].flat()[0];
  return {
    ...step,
    target: {
      ...step.target,
      near: chosen,
      cell: hasOtherKey ? { ...cell, keyColumn: undefined, keyHeader: undefined } : cell,
    },
  };
}

/** A question that names a row by a parameter may also tell that row's other words, which come with the row. */
function withoutRowWords(question: string, earlier: StepDraft[], values: Values): string {
  const isValue = (words: string) => values.some(([, value]) => value === words);
  const isAsked = (words: string) =>
    values.some(([name, value]) => value === words && question.includes(`{{${name}}}`));
  return earlier
    .flatMap(({ row = [] }) => (row.some(isAsked) ? row.filter((it) => !isValue(it) && /\p{L}{3}/u.test(it)) : []))
    .reduce((text, words) => text.replace(new RegExp(`${asWord(words)}(?!\\w*\\}\\})`, 'gu'), '*'), question);
}

/** The tick boxes and radio buttons that were clicked in the target's dialog. It lists them whichever one a run picks. */
function optionsBeside(target: Target, earlier: StepDraft[]): string[] {
  const dialogOf = ({ ancestors = [] }: Target) =>
    JSON.stringify(ancestors.find(({ role }) => role === 'dialog' || role === 'alert'));
  return earlier
    .flatMap(({ step }) => targetsOf(step))
    .flatMap((it) => (it.name && TOGGLES.has(it.role ?? '') && dialogOf(it) === dialogOf(target) ? it.name : []));
}

const listOf = (texts: string[]): string =>
  [...new Set(texts.filter(Boolean))]
    .map((text) => JSON.stringify(text))
    .join(', ')
    .slice(0, 500) || 'nothing';

export function parameterize(
  drafts: StepDraft[],
  given: Record<string, string>,
  keepLiteral: number[] = [],
): { steps: UiStep[]; params: Record<string, Param> } {
  const all: Values = Object.entries(given);
  for (const [name, value] of all) {
    const twin = all.find(([other, same]) => other !== name && same === value);
    if (!value) throw new AnalysisError(`params.${name} is empty: give the value that was typed`);
    if (twin)
      throw new AnalysisError(`params.${name} and params.${twin[0]} have the same value, so they cannot be told apart`);
  }
  const params: Record<string, Param> = Object.fromEntries(all.map(([name, value]) => [name, { default: value }]));
  const texts = drafts.flatMap(({ step }) => enteredText(step) ?? []);
  const picked = drafts.map(pickedWords);
  const isPicked = (value: string) => standsIn(picked.flat(), value);
  // A value is taken for a part of a longer word only if it was neither typed by itself nor picked.
  const typed = all.filter(
    ([, value]) => standsIn(texts, value) || (!isPicked(value) && texts.some((text) => text.includes(value))),
  );
  const untyped = all.filter((it) => !typed.includes(it));
  const asTyped = (value: string) => (standsIn(texts, value) ? standingAlone(value) : escapeRegExp(value));
  const used = new Set<string>();

  const steps = drafts.map((draft, i) => {
    const before = drafts.slice(0, i).findLast(({ step }) => step.action !== 'key')?.step;
    const justTyped = before?.action === 'type' ? [before.text] : [];
    const isOwn = (value: string) =>
      // A value that was neither typed nor picked can only be in the file or page that the person chose to begin with.
      !isPicked(value) || standsIn(picked[i] ?? [], value);
    // A value can show in titles and lists only after it was typed or picked.
    const shown = all.filter(
      (it) =>
        (untyped.includes(it) && isOwn(it[1])) ||
        (used.has(it[0]) &&
          (it[1].length >= SHORTEST_TO_FOLLOW || (draft.step.action !== 'window' && standsIn(justTyped, it[1])))),
    );
    const step = withChosenRow(draft, shown, drafts.slice(0, i));
    const isSuggestion = step.action === 'click' && step.effect?.fills !== undefined;
    const inTarget = (target: Target) =>
      mapTargetTemplates(target, (text, field) => {
        const values =
          ['near', 'column', 'before', 'after'].includes(field) ||
          field === 'question' ||
          (text === target.name && (NAMED_BY_DATA.has(target.role ?? 'label') || isSuggestion))
            ? shown
            : text === target.name
              ? untyped
              : [];
        const template = (words: string) => templateOf(words, target.byLabel ? [] : values, standingAlone, used);
        if (field !== 'question') return template(text);
        const options = optionsBeside(target, drafts.slice(0, i));
        const lines = text.split('\n').map((line) => (options.includes(line) ? literal(line) : template(line)));
        return withoutRowWords(lines.join('\n'), drafts.slice(0, i), all);
      });
    const { target, to } = step as { target?: Target; to?: Target };
    const rest = mapTemplates({ ...step, target: undefined, to: undefined } as unknown as UiStep, (text, field) =>
      field === 'text' || (step.action === 'adjust' && field === 'value')
        ? templateOf(text, step.frames?.some((it) => keepLiteral.includes(it)) ? [] : typed, asTyped, used)
        : templateOf(text, field === 'cwd' ? [] : outsideHost(shown, field === 'url' ? text : ''), standingAlone, used),
    );
    const result = { ...rest, target: target && inTarget(target), to: to && inTarget(to) } as UiStep;
    if (!draft.secret) return result;
    const name = Array.from({ length: drafts.length + all.length }, (_, i) => `password${i ? i + 1 : ''}`).find(
      (it) => !(it in params),
    ) as string;
    const field = target?.label ?? target?.name;
    params[name] = { secret: true, ...(field && { description: field.replace(/\s*:$/, '') }) };
    return { ...result, text: `{{${name}}}` };
  });

  const unused = all.find(([name]) => !used.has(name));
  if (unused) {
    const clicked = drafts.flatMap(({ step }) => (step.action === 'click' ? (step.target.name ?? []) : []));
    throw new AnalysisError(
      `params.${unused[0]}: ${JSON.stringify(unused[1])} was neither typed nor clicked in this recording. Typed: ${listOf(texts)}. Clicked: ${listOf(clicked)}`,
    );
  }
  for (const [name, value] of typed)
    if (isCommandLine(name, value, steps)) params[name] = { default: value, raw: true };
  return { steps, params };
}
