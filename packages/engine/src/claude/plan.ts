// What Claude may say of a recording, and how that is checked and carried out. It picks steps; it never writes a target.
import {
  BUILT_IN_PARAMS,
  isShortcut,
  literal,
  mapTemplates,
  ParamName,
  paramsIn,
  parseTemplate,
  type Step,
  type TaskDraft,
} from '@reprise/schema';
import { z } from 'zod';
import { chordFault } from '../desktop/keyboard/chord.ts';

export const Plan = z.object({
  name: z.string().describe('A short name for the whole task'),
  description: z.string().describe('What the whole task does, in one sentence'),
  steps: z
    .array(
      z.object({
        from: z
          .array(z.int())
          .min(1)
          .describe('The number of the step to keep; with a shortcut, those of the clicks that it replaces'),
        shortcut: z.string().describe('A chord such as ctrl+s, or empty'),
        description: z.string().describe('What it is for, in a few words and without the values of parameters'),
      }),
    )
    .describe('The clean path, in order'),
  params: z.array(
    z.object({
      name: z.string().describe('Letters, digits and _'),
      value: z.string().describe('Exactly as it was typed'),
      description: z.string(),
    }),
  ),
  checks: z.array(
    z.object({
      kind: z.enum(['file', 'text']),
      value: z.string().describe('A path that starts with / or ~/, or text that the last window shows at the end'),
      contains: z.string().describe('Text that the file holds, or empty'),
    }),
  ),
});
export type Plan = z.infer<typeof Plan>;

const typedIn = (steps: Step[]): string[] =>
  steps
    .flatMap((step) => (step.action === 'type' ? parseTemplate(step.text) : []))
    .flatMap((part) => ('text' in part ? part.text : []));

const paramsEnteredBy = (step: Step): string[] =>
  paramsIn(step.action === 'type' ? step.text : step.action === 'adjust' ? step.value : '');

/** What a shortcut has to bring about: the last click's effect, but for the menu closing. */
function effectOf(clicks: Step[]) {
  const last = clicks.at(-1);
  const { popup, gone, state, screen, area, alarms, ...effect } = (last && 'effect' in last && last.effect) || {};
  return Object.keys(effect).length ? { ...effect, alarms } : undefined;
}

function shortcutFault(keys: string, clicks: Step[]): string | undefined {
  const isMenu = (step: Step) => (step.action === 'click' || step.action === 'hover') && step.target.role === 'menu';
  const last = clicks.at(-1);
  if (
    last?.action !== 'click' ||
    last.target.near ||
    !clicks.slice(0, -1).every(isMenu) ||
    !/menu item|button/.test(last.target.role ?? '')
  ) {
    return 'a shortcut replaces only a button, or a menu item with the clicks that opened its menus';
  }
  if (last.target.popup && clicks.length < 2) return 'a shortcut must also replace the clicks that opened the menu';
  if (!effectOf(clicks)) return 'nothing would show whether the shortcut worked, so keep the clicks';
  return chordFault(keys) ?? (isShortcut(keys) ? undefined : 'a shortcut has ctrl or alt, or is a function key');
}

/** `chunk` holds the indices of the steps that the plan is about. Steps are numbered from 1. */
export function faultsOf(plan: Plan, { steps, params = {} }: TaskDraft, chunk: number[]): string[] {
  const kept = plan.steps.flatMap(({ from }) => from.map((number) => number - 1));
  const strangers = kept.filter((at) => !chunk.includes(at));
  if (strangers.length) return strangers.map((at) => `There is no step ${at + 1} in this part`);

  const faults = kept.some((at, i) => i > 0 && at <= (kept[i - 1] as number))
    ? ['Steps must keep their order, and none may come twice']
    : [];
  const pick = (indices: number[]) => indices.map((at) => steps[at] as Step);
  for (const { from, shortcut } of plan.steps) {
    const fault = shortcut
      ? shortcutFault(shortcut, pick(from.map((n) => n - 1)))
      : from.length > 1 && 'several steps need a shortcut';
    if (fault) faults.push(`Step ${from.join(', ')}: ${fault}`);
  }
  const windowOf = (at: number) => steps.findLastIndex((step, i) => i <= at && step.action === 'window');
  const goesOn = (chunk.at(-1) as number) + 1;
  for (const at of new Set([...kept, ...(goesOn < steps.length ? [goesOn] : [])].map(windowOf))) {
    if (chunk.includes(at) && !kept.includes(at))
      faults.push(`Step ${at + 1} leads to the window of later steps, so it must be kept`);
  }
  const keptParams = pick(kept).flatMap(paramsEnteredBy);
  for (const at of chunk.filter((it) => !kept.includes(it))) {
    const step = steps[at] as Step;
    if (
      step.action === 'expect' &&
      step.learned &&
      kept.includes(steps.findLastIndex((it, i) => i < at && it.action !== 'expect'))
    )
      faults.push(`Step ${at + 1} checks what the step before it achieved, so it must be kept`);
    if (step.note) faults.push(`Step ${at + 1} has a note from the task's owner, so it must be kept`);
    if (paramsEnteredBy(step).some((name) => !keptParams.includes(name))) {
      faults.push(`Step ${at + 1} types a parameter, so it must be kept`);
    }
  }
  if (
    chunk.length === steps.length &&
    pick(kept).every(({ action }) => action === 'window') &&
    kept.length < steps.length
  )
    faults.push('No step that does anything is left');
  for (const [i, { name, value }] of plan.params.entries()) {
    const taken = [
      ...Object.keys(params),
      ...BUILT_IN_PARAMS,
      ...plan.params.slice(0, i).map((it) => it.name),
    ].includes(name);
    if (taken || !ParamName.safeParse(name).success) faults.push(`"${name}" cannot be the name of a new parameter`);
    if (!value.trim() || !typedIn(pick(kept)).some((text) => text.includes(value)))
      faults.push(`No step that is kept types "${value}"`);
  }
  return faults;
}

/** The steps that the plan keeps, as it calls them. */
export function stepsOf({ steps: planned }: Pick<Plan, 'steps'>, steps: Step[]): Step[] {
  return planned.map(({ from, shortcut, description }) => {
    const own = from.map((number) => steps[number - 1] as Step);
    const [first] = own as [Step];
    const note = [...new Set(own.flatMap((step) => step.note ?? []))].join(' ') || undefined;
    const named = { description: description.trim() || undefined, note };
    if (!shortcut) return { ...first, ...named };
    const window = 'window' in first ? first.window : undefined;
    return {
      action: 'key',
      ...named,
      keys: shortcut,
      window,
      effect: effectOf(own),
      frames: own.flatMap((step) => step.frames ?? []),
    };
  });
}

/** A check as an `expect` step, in which the parameters' recorded values have become the parameters. */
export function expectationOf(
  { kind, value, contains }: Plan['checks'][number],
  defaults: Record<string, string>,
): Step {
  const known = Object.entries(defaults)
    .filter(([, text]) => text)
    .sort(([, a], [, b]) => b.length - a.length);
  const generalize = (text: string, [first, ...rest] = known): string =>
    first
      ? text
          .split(first[1])
          .map((part) => generalize(part, rest))
          .join(`{{${first[0]}}}`)
      : literal(text);
  const step: Step =
    kind === 'file'
      ? { action: 'expect', file: value, contains: contains || undefined }
      : { action: 'expect', text: value };
  return mapTemplates(step, (text) => generalize(text));
}
