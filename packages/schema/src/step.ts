import { z } from 'zod';
import { Effect, ElementState, Target, WindowKey, WindowRef } from './evidence.ts';
import { Button, Direction, Modifier } from './keys.ts';
import { LIMITS } from './limits.ts';
import { ParamName } from './param-name.ts';
import { template } from './template-fields.ts';

const Text = z.string().max(LIMITS.textLength);
const Words = Text.min(1);
const Template = template();
const FilledTemplate = template().min(1);

const common = {
  id: z.string().min(1).max(64).optional().describe('Stable across versions; the daemon adds it'),
  description: Text.optional(),
  note: Text.optional().describe("A person's remark"),
  warning: Text.optional().describe('What the analysis found weak about it'),
  optional: z.boolean().optional().describe('Skip the step when its target is absent'),
  frames: z.array(z.int()).optional().describe('The frames of the recording that it came from'),
};

const input = {
  ...common,
  window: WindowRef.optional().describe("Where it acts; by default the current app's front window"),
  effect: Effect.optional(),
};

const modifiers = z.array(Modifier).optional();

export const WindowStep = z.strictObject({
  action: z.literal('window'),
  ...common,
  app: Words.optional().describe('A command name or path; without it the window must be open already'),
  args: z.array(Template).max(1000).optional().describe('Used only when the app has to be started'),
  cwd: FilledTemplate.optional().describe("Where the app starts. A terminal's shell must be there"),
  key: WindowKey.optional(),
  class: Words.optional(),
  document: FilledTemplate.optional().describe('The file or folder that the window must show'),
  title: FilledTemplate.optional().describe('Plain text, which may hold parameters'),
  url: FilledTemplate.optional().describe('The page that a browser must show'),
  desktop: z.boolean().optional().describe('Show the bare desktop instead of an app'),
});

export const ClickStep = z.strictObject({
  action: z.literal('click'),
  ...input,
  target: Target,
  button: Button.optional(),
  count: z.int().min(1).max(3).optional(),
  modifiers,
});

export const HoverStep = z.strictObject({ action: z.literal('hover'), ...input, target: Target });

export const DragStep = z.strictObject({
  action: z.literal('drag'),
  ...input,
  target: Target,
  to: Target,
  toWindow: WindowRef.optional().describe('Where `to` lies, if in another window'),
  button: Button.optional(),
  modifiers,
});

export const ScrollStep = z.strictObject({
  action: z.literal('scroll'),
  ...input,
  target: Target.optional(),
  direction: Direction,
  amount: z.int().min(1).max(1000).optional().describe('Notches of the wheel; 3 by default'),
  modifiers,
});

const field = Target.optional().describe('The field that must have the focus');

export const TypeStep = z.strictObject({ action: z.literal('type'), ...input, text: Template, target: field });

export const AdjustStep = z.strictObject({
  action: z.literal('adjust'),
  ...input,
  target: Target.describe('A slider, a spin button, or the field of a picker'),
  value: FilledTemplate.describe('What it must come to show'),
});

export const KeyStep = z.strictObject({
  action: z.literal('key'),
  ...input,
  keys: Words.describe('One chord, such as `ctrl+s` or `Return`'),
  count: z.int().min(1).max(1000).optional(),
  target: field,
});

export const WaitStep = z.strictObject({
  action: z.literal('wait'),
  ...common,
  ms: z.int().min(0).max(LIMITS.waitMs),
});

/** What a check can be about. */
const checkSubjects = {
  text: FilledTemplate.optional().describe('This text is on the screen, in the current window'),
  target: Target.optional().describe('This element is there'),
  window: WindowRef.optional().describe('This window is open; with `text` or `target`, where to look'),
  file: FilledTemplate.optional().describe('This file or folder exists'),
  appears: FilledTemplate.optional().describe(
    'The last input made this line of text appear. `#` stands for a number or a time, and `*` for any words',
  ),
  disappears: FilledTemplate.optional().describe('The last input made this line of text go away'),
  page: FilledTemplate.optional().describe("The path of the browser's page, with `#` and `*` as in `appears`"),
};
export type CheckSubjectName = keyof typeof checkSubjects;
export const CHECK_SUBJECTS = Object.keys(checkSubjects) as CheckSubjectName[];

export const ExpectStep = z.strictObject({
  action: z.literal('expect'),
  ...common,
  ...checkSubjects,
  state: ElementState.optional().describe('With `target`'),
  contains: Template.optional().describe('With `file` or `target`'),
  equals: Template.optional().describe('With `file` or `target`'),
  changed: z.boolean().optional().describe('With `file`: it was written since the run began'),
  empty: z.boolean().optional().describe('With `file`: it has no content'),
  inTable: z
    .boolean()
    .optional()
    .describe("With `appears` or `disappears`: the cells of a page's tables count as lines"),
  learned: z.boolean().optional().describe('It is what the demonstration achieved, and no person wrote it'),
  tookMs: z
    .int()
    .min(0)
    .max(LIMITS.stepTimeoutMs)
    .optional()
    .describe('With `appears`: how long that took in the demonstration'),
  absent: z.boolean().optional().describe('Expect that it is not there'),
});

export const ReadStep = z.strictObject({
  action: z.literal('read'),
  ...common,
  window: WindowRef.optional(),
  target: Target,
  as: ParamName.describe("Its key in the run's `outputs`, and its `{{name}}` in later steps"),
});

const uiSteps = [
  WindowStep,
  ClickStep,
  HoverStep,
  DragStep,
  ScrollStep,
  TypeStep,
  AdjustStep,
  KeyStep,
  WaitStep,
  ExpectStep,
  ReadStep,
] as const;

export const UiStep = z.discriminatedUnion('action', uiSteps).meta({ id: 'UiStep' });

export const ScriptStep = z.strictObject({
  action: z.literal('script'),
  ...common,
  run: Words.describe('Shell source. Parameters are never put into it: they arrive through `args` as "$1", "$2", …'),
  args: z.array(Template).max(1000).optional(),
  cwd: FilledTemplate.optional(),
  shell: z.enum(['sh', 'bash']).optional(),
  fallback: z.array(UiStep).max(LIMITS.steps).optional().describe('The UI steps that it stands for'),
});

export const Step = z.discriminatedUnion('action', [...uiSteps, ScriptStep]).meta({ id: 'Step' });

export type Step = z.infer<typeof Step>;
export type UiStep = z.infer<typeof UiStep>;
export type StepOf<Action extends Step['action']> = Extract<Step, { action: Action }>;
