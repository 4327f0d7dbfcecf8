// Asks Claude how a step that failed might be repaired. It only ever proposes.
import type { StepOf } from '@reprise/schema';
import {
  failedStepOf,
  literal,
  paramsIn,
  type Run,
  type RunErrorCode,
  type Step,
  type StepResult,
  type Target,
  type Task,
} from '@reprise/schema';
import { z } from 'zod';
import type { Claude } from '../claude/client.ts';
import { type Block, outline, picture, text, UNTRUSTED } from '../claude/content.ts';
import { mayShowSecret } from '../claude/privacy.ts';
import { ROLES } from '../desktop/tree/roles.ts';
import type { Progress } from '../progress.ts';
import { decode } from '../vision/images.ts';
import { behaviourOf, type Change, listHolding } from './edit.ts';

/** The failures in which the app, and not the run's input or the machine, has changed. */
const HEALABLE = new Set<RunErrorCode | undefined>([
  'target_not_found',
  'target_ambiguous',
  'target_not_ready',
  'unexpected_dialog',
  'wrong_window',
  'wrong_field',
]);

const Control = z.object({
  role: z.string().describe("AT-SPI's role, such as `push button`, `menu`, `menu item` or `entry`"),
  name: z.string().min(1).describe('Its words, exactly as shown'),
});

const Repair = z.object({
  reason: z.string().min(1).describe('What changed in the app, in one sentence for the person who will approve this'),
  repair: z.enum(['none', 'retarget', 'dismiss', 'reroute']),
  controls: z
    .array(Control)
    .describe('retarget: the new target. dismiss: the button. reroute: the menus to open, then the item'),
  dialogTitle: z.string().describe('dismiss: the title of the dialog. Otherwise empty'),
});
type Repair = z.infer<typeof Repair>;

const SYSTEM = `A step of a recorded desktop task has failed, because the app is not as it was. Propose one repair:
- retarget: the control was renamed, and still does the very same thing.
- dismiss: a new dialog is in the way. Give the button that closes it with no other consequence. Never agree to terms, \
pay, grant access or discard work.
- reroute: a menu item has moved. Give the whole way to it from the menu bar.
- none: anything else. A control that does something different, another file, another row or another person is no \
repair, however similar its name. When in doubt, answer none: the task acts on real files and accounts.
A step's note was written by the task's owner. ${UNTRUSTED}`;

export interface Failing {
  step: Step;
  result: StepResult;
}

/** The step at which a run failed, if a repair could help. */
export function healableIn(task: Task, run: Run): Failing | undefined {
  const result = failedStepOf(run.steps);
  const step = listHolding(task.steps, result?.stepId)?.find(({ id }) => id === result?.stepId);
  const isCheck = step && ['expect', 'if', 'each'].includes(step.action);
  return result && step && !isCheck && HEALABLE.has(result.error?.code) ? { step, result } : undefined;
}

const targetOf = (step: Step): Target | undefined => ('target' in step ? step.target : undefined);
const isMenu = (step?: Step) => step && ['click', 'hover'].includes(step.action) && targetOf(step)?.role === 'menu';

function faultsOf({ repair, controls, dialogTitle }: Repair, step: Step): string[] {
  if (repair === 'none') return [];
  const target = targetOf(step);
  const faults = controls.filter(({ role }) => !ROLES.includes(role)).map(({ role }) => `"${role}" is no AT-SPI role`);
  if (repair === 'reroute' ? controls.length < 2 || controls.length > 6 : controls.length !== 1) {
    faults.push(`${repair} takes ${repair === 'reroute' ? 'two to six controls' : 'one control'}`);
  }
  if (repair === 'dismiss') return dialogTitle.trim() ? faults : [...faults, 'dismiss needs a dialogTitle'];
  if (!target) faults.push('the step has no target to change');
  if (paramsIn(target?.name ?? '').length)
    faults.push("a parameter chooses the step's target, so it cannot be changed");
  if (repair === 'reroute' && step.action !== 'click') faults.push('only a click can be rerouted');
  return faults;
}

/** The old picture, hint and order belong to the old words, so they go; the row or group that set the target apart stays. */
function retargeted(
  { image, colour, box, dom, order, placeholder, ...old }: Target,
  { role, name }: z.infer<typeof Control>,
): Target {
  const byLabel = old.label !== undefined && (old.byLabel || old.name === undefined);
  return byLabel ? { ...old, label: literal(name) } : { ...old, role, name: literal(name), label: undefined };
}

/** The learned check after a step, if its line repeats the caption of the step's control and so changes with it. */
function echoOf({ steps }: Task, step: Step, name: string | undefined): StepOf<'expect'>[] {
  const next = steps[steps.indexOf(step) + 1];
  return name && next?.action === 'expect' && next.learned && next.appears?.includes(name) ? [next] : [];
}

function changeOf(task: Task, step: Step, { repair, controls, dialogTitle, reason }: Repair): Change | undefined {
  const last = controls.at(-1);
  if (repair === 'none' || !last) return undefined;
  const plain = ({ role, name }: typeof last): Target => ({ role, name: literal(name) });
  if (repair === 'dismiss') {
    const window = { title: literal(dialogTitle) };
    const dismiss: Step = { action: 'click', optional: true, window, target: plain(last), effect: { closed: true } };
    return { reason, before: [step], after: [dismiss, step] };
  }
  const aimed = (target: Target) => ({ ...step, description: undefined, target }) as Step;
  if (repair === 'retarget') {
    const old = targetOf(step) ?? {};
    const echo = echoOf(task, step, old.name);
    const renamed = echo.map((it) => ({
      ...it,
      description: undefined,
      appears: it.appears?.replaceAll(old.name ?? '', () => literal(last.name)),
    }));
    return { reason, before: [step, ...echo], after: [aimed(retargeted(old, last)), ...renamed] };
  }

  const end = task.steps.indexOf(step);
  const start = task.steps.slice(0, end).findLastIndex((it) => !isMenu(it)) + 1;
  const window = 'window' in step ? step.window : undefined;
  const way = controls.slice(0, -1).map((menu): Step => ({ action: 'click', window, target: plain(menu) }));
  return { reason, before: task.steps.slice(start, end + 1), after: [...way, aimed(plain(last))] };
}

export interface HealingCase extends Failing {
  task: Task;
  /** The screen when the step failed, and the target as it was recorded. */
  screenshot?: Buffer;
  image?: Buffer;
  /** The reasons of earlier repairs of this step that were rejected or did not work. */
  turnedDown: string[];
}

export async function proposeRepair(
  progress: Progress,
  claude: Claude,
  failure: HealingCase,
): Promise<Change | undefined> {
  const { step, result, turnedDown } = failure;
  // A repair is made among the steps beside the one that failed, which may be those of a loop.
  const task = { ...failure.task, steps: listHolding(failure.task.steps, step.id) ?? failure.task.steps };
  const at = task.steps.indexOf(step);
  const content: Block[] = [
    text(
      [
        `The task: ${outline({ name: task.name, description: task.description, successCriteria: task.successCriteria })}`,
        `The steps before: ${outline(task.steps.slice(Math.max(0, at - 5), at))}`,
        `The step that failed: ${outline(step)}`,
        `The steps after: ${outline(task.steps.slice(at + 1, at + 4))}`,
        `What happened: ${outline({ error: result.error, log: result.log.slice(-20), seenInstead: result.candidates })}`,
        `Repairs that were turned down: ${outline(turnedDown)}`,
      ].join('\n'),
    ),
  ];
  const pictures = {
    'The target as it was recorded:': failure.image,
    'The screen when it failed:': failure.screenshot,
  };
  for (const [caption, file] of mayShowSecret(failure.task) ? [] : Object.entries(pictures)) {
    if (file) content.push(text(caption), (await picture(await decode(file))).block);
  }
  const repair = await claude.ask(progress, {
    model: claude.settings.model,
    system: SYSTEM,
    content,
    maxTokens: 4000,
    answer: Repair,
    faultsOf: (answer) => faultsOf(answer, step),
  });
  const change = changeOf(task, step, repair);
  return change && behaviourOf(change.before) !== behaviourOf(change.after) ? change : undefined;
}
