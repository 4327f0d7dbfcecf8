// Turns plain texts into templates, with a placeholder wherever a parameter's value stood.

import { literal, mapTargetTemplates, mapTemplates, type Param, type Target, type UiStep } from '@reprise/schema';
import { ITEMS } from '../desktop/tree/roles.ts';
import { asWord, escapeRegExp } from '../text/patterns.ts';
import { AnalysisError } from './error.ts';
import type { StepDraft } from './steps.ts';

type Values = [name: string, value: string][];

const NAMED_BY_DATA = new Set([...ITEMS, 'link', 'static', 'label', 'heading', 'page tab']);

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

/** A parameter that names the row takes the place of whatever else told the row apart. */
function withChosenRow({ step, row }: StepDraft, values: Values): UiStep {
  const chosen = row?.filter((phrase) => values.some(([, value]) => phrase === value));
  if (!chosen?.length || !('target' in step) || !step.target?.near) return step;
  const { cell, near } = step.target;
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

export function parameterize(
  drafts: StepDraft[],
  given: Record<string, string>,
): { steps: UiStep[]; params: Record<string, Param> } {
  const all: Values = Object.entries(given);
  for (const [name, value] of all) {
    const twin = all.find(([other, same]) => other !== name && same === value);
    if (!value) throw new AnalysisError(`params.${name} is empty: give the value that was typed`);
    if (twin)
      throw new AnalysisError(`params.${name} and params.${twin[0]} have the same value, so they cannot be told apart`);
  }
  const params: Record<string, Param> = Object.fromEntries(all.map(([name, value]) => [name, { default: value }]));
  const texts = drafts.flatMap(({ step }) => (step.action === 'type' ? [step.text] : []));
  const untyped = all.filter(([, value]) => !texts.some((text) => text.includes(value)));
  const used = new Set<string>();
  // The quantity 2 is not the 2 in "2024" or in "1.2", if it was also typed by itself.
  const asTyped = (value: string): string => {
    const alone = /^\d+$/.test(value) ? `(?<!\\d[-.,:/])${asWord(value)}(?![-.,:/]\\d)` : asWord(value);
    return texts.some((text) => new RegExp(alone, 'u').test(text)) ? alone : escapeRegExp(value);
  };

  const steps = drafts.map((draft) => {
    // A typed value can show in titles and lists only after it was typed.
    const shown = all.filter((it) => untyped.includes(it) || used.has(it[0]));
    const step = withChosenRow(draft, shown);
    const inTarget = (target: Target) =>
      mapTargetTemplates(target, (text, field) => {
        const values =
          ['near', 'column', 'before', 'after'].includes(field) ||
          field === 'question' ||
          (text === target.name && NAMED_BY_DATA.has(target.role ?? 'label'))
            ? shown
            : text === target.name
              ? untyped
              : [];
        return templateOf(text, target.byLabel ? [] : values, asWord, used);
      });
    const { target, to } = step as { target?: Target; to?: Target };
    const rest = mapTemplates({ ...step, target: undefined, to: undefined } as unknown as UiStep, (text, field) =>
      field === 'text'
        ? templateOf(text, all, asTyped, used)
        : templateOf(text, field === 'cwd' ? [] : shown, asWord, used),
    );
    const result = { ...rest, target: target && inTarget(target), to: to && inTarget(to) } as UiStep;
    if (!draft.secret) return result;
    const name = Array.from({ length: drafts.length + all.length }, (_, i) => `password${i ? i + 1 : ''}`).find(
      (it) => !(it in params),
    ) as string;
    params[name] = { secret: true };
    return { ...result, text: `{{${name}}}` };
  });

  const unused = all.find(([name]) => !used.has(name));
  if (unused) {
    const typed =
      texts
        .filter(Boolean)
        .map((text) => JSON.stringify(text))
        .join(', ')
        .slice(0, 500) || 'nothing';
    throw new AnalysisError(
      `params.${unused[0]}: ${JSON.stringify(unused[1])} was neither typed nor clicked in this recording. Typed: ${typed}`,
    );
  }
  return { steps, params };
}
