import { z } from 'zod';
import { Check, checkFields, readSubjects } from './check.ts';
import { Effect, Target, WindowKey, WindowRef } from './evidence.ts';
import { Button, Direction, Modifier } from './keys.ts';
import { LIMITS } from './limits.ts';
import { ParamName } from './param-name.ts';
import { template } from './template-fields.ts';
import { WrittenValue } from './value.ts';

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
  timeoutMs: z
    .int()
    .min(1)
    .max(LIMITS.taskTimeoutMs)
    .optional()
    .describe("In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them"),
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

export const ExpectStep = z.strictObject({
  action: z.literal('expect'),
  ...common,
  ...checkFields,
  learned: z.boolean().optional().describe('It is what the demonstration achieved, and no person wrote it'),
});

const OutputName = ParamName.describe("Its key in the run's `outputs`, and its `{{name}}` in later steps");

export const ReadFormat = z.enum(['text', 'json', 'table']);
export type ReadFormat = z.infer<typeof ReadFormat>;
const format = ReadFormat.optional().describe('`text` by default. A table is a list of objects, keyed by its headers');

export const ReadStep = z.strictObject({
  action: z.literal('read'),
  ...common,
  ...readSubjects,
  as: OutputName,
  format,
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
  as: OutputName.optional().describe('The name for what it prints'),
  format,
  fallback: z.array(UiStep).max(LIMITS.steps).optional().describe('The UI steps that it stands for'),
});

export const SetStep = z.strictObject({
  action: z.literal('set'),
  ...common,
  as: OutputName,
  value: WrittenValue.optional(),
  append: WrittenValue.optional().describe('Adds this to the list, which starts empty'),
});

export const CallStep = z.strictObject({
  action: z.literal('call'),
  ...common,
  task: z.string().trim().min(1).max(LIMITS.nameLength).describe('Its name'),
  params: z.record(ParamName, Template).optional(),
  as: OutputName.optional().describe('The name for its outputs'),
});

export const BreakStep = z.strictObject({ action: z.literal('break'), ...common });

export const CloseStep = z.strictObject({ action: z.literal('close'), ...common });

// TypeScript cannot infer a type that holds itself, so the steps that hold steps are declared without them first.
const If = z.strictObject({ action: z.literal('if'), ...common, when: Check });
const Each = z.strictObject({
  action: z.literal('each'),
  ...common,
  in: Words.describe("A list's name, such as `rows` or `order.lines`"),
  as: ParamName.describe('The name for each of its items'),
  where: Check.optional(),
  key: FilledTemplate.optional().describe('Inside a `repeat`: what tells that a row was done in an earlier round'),
});
const Repeat = z.strictObject({
  action: z.literal('repeat'),
  ...common,
  max: z.int().min(1).max(LIMITS.rounds).describe('The run fails if no `break` has come after this many rounds'),
});

const plainSteps = [...uiSteps, ScriptStep, SetStep, CallStep, BreakStep, CloseStep] as const;

interface IfStep extends z.infer<typeof If> {
  steps: Step[];
  else?: Step[];
}
interface EachStep extends z.infer<typeof Each> {
  steps: Step[];
}
interface RepeatStep extends z.infer<typeof Repeat> {
  steps: Step[];
}
export type Step = z.infer<(typeof plainSteps)[number]> | IfStep | EachStep | RepeatStep;

export const Steps: z.ZodType<Step[]> = z
  .array(z.lazy(() => Step))
  .min(1)
  .max(LIMITS.steps);

/** The shape of each action. */
export const STEP_SHAPES = [
  ...plainSteps,
  If.extend({ steps: Steps, else: Steps.optional() }),
  Each.extend({ steps: Steps }),
  Repeat.extend({ steps: Steps }),
] as const;

export const Step: z.ZodType<Step> = z.discriminatedUnion('action', STEP_SHAPES).meta({ id: 'Step' });

export type UiStep = z.infer<typeof UiStep>;
export type StepOf<Action extends Step['action']> = Extract<Step, { action: Action }>;
