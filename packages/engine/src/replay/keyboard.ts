// The steps that use the keyboard.
import { fill, type StepOf } from '@reprise/schema';
import { isBrowser, isTerminal } from '../desktop/apps/kinds.ts';
import type { Element } from '../desktop/atspi/element.ts';
import { FIELDS } from '../desktop/atspi/roles.ts';
import { walk } from '../desktop/atspi/walk.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import { controlOf } from '../locate/atspi.ts';
import { rolesAbove } from '../locate/atspi-match.ts';
import type { Progress } from '../progress.ts';
import { showsTyped } from '../words.ts';
import { letSuggestionsSettle, walkTo } from './arrows.ts';
import { type Condition, Outcome } from './effects.ts';
import { type Field, readyField } from './field.ts';
import { typingFault } from './plan.ts';
import { textForTerminal } from './prompt.ts';
import { isSet } from './set-already.ts';
import type { Done, Stage } from './stage.ts';
import { isDialog, nameOf } from './windows.ts';

const ENTER = /(^|\+)(Return|Enter|KP_Enter)$/i;
const ENDS_LINE = /(^|\+)(Return|Enter|KP_Enter)$|^ctrl\+[cu]$/i;
const CHECK_MS = 2000;

async function keyboardFor(progress: Progress, stage: Stage, window: WindowInfo) {
  const input = await stage.input();
  const guard = async () => {
    progress.check();
    const focused = await input.focused();
    if (focused?.id === window.id) return;
    throw new Failure(
      'wrong_window',
      `The keys are meant for ${nameOf(window)}, but ${focused ? nameOf(focused) : 'nothing'} took the focus`,
    );
  };
  return { input, options: { window: window.id, guard } };
}

/** Reads the field back, where it can be read. */
async function readBack(
  stage: Stage,
  step: StepOf<'type'>,
  { tree, element }: Field,
  text: string,
): Promise<Condition | undefined> {
  if (!tree || !element || !stage.options.verify || (step.effect && !step.effect.value)) return undefined;
  const [role, states] = await Promise.all([element.role(), element.states()]);
  const leaves = /[\t\n]/.test(text) && !(states.multiLine && !text.includes('\t'));
  if (role === 'password text' || leaves || !(role === 'terminal' || (FIELDS.has(role) && states.editable)))
    return undefined;
  if (role === 'terminal' && !step.effect) return undefined;
  return {
    what: 'the field came to hold the text',
    proof: 'state',
    async met(progress) {
      const around = await tree.afresh(element, progress).aroundCaret(2 * text.length + 200);
      return around !== undefined && showsTyped(around.before + around.after, text);
    },
  };
}

async function isAddressBar(element: Element): Promise<boolean> {
  const roles = await rolesAbove(element);
  return roles.includes('tool bar') && !roles.includes('document web');
}

/** `step.text` is still a template: in a terminal its parameters are escaped. */
export async function type(progress: Progress, stage: Stage, step: StepOf<'type'>): Promise<Done> {
  const field = await readyField(progress, stage, step);
  const { window, element } = field;
  if (stage.options.dryRun) {
    progress.log(`It would type in ${nameOf(window)}`);
    return { proof: 'none' };
  }
  const inTerminal = isTerminal(window.class) && window.kind === 'normal';
  const actual = inTerminal
    ? { role: 'terminal' }
    : element && { role: await element.role(), oneLine: (await element.states()).singleLine };
  const fault = typingFault(step, stage.job.task, stage.values, actual);
  if (fault) throw new Failure('invalid_param', `Nothing was typed, because ${fault}`);
  const text = (
    inTerminal ? await textForTerminal(progress, stage, step, field) : fill(step.text, stage.values)
  ).replace(/\r\n?/g, '\n');
  if (!text) return { proof: 'none' };

  const own = await readBack(stage, step, field, text);
  // What typing does to titles depends on the text.
  const effect = step.effect && {
    screen: step.effect.screen && !own,
    opened: step.effect.opened,
    closed: step.effect.closed,
    popup: step.effect.popup,
    area: step.effect.area,
  };
  const outcome = await Outcome.expect(progress, stage, { window, effect, own });
  const { input, options } = await keyboardFor(progress, stage, window);
  stage.beforeInput();
  await input.type(progress, text, options);
  // An address bar completes what is typed, and Enter would then open the completion.
  if (isBrowser(window.class) && /^\S+[./]\S+$/.test(text) && element && (await isAddressBar(element)))
    await input.press(progress, 'Delete', options);
  stage.typedAt = performance.now();
  if (inTerminal)
    stage.commandLines.set(window.id, ((stage.commandLines.get(window.id) ?? '') + text).split('\n').at(-1) ?? '');
  return { proof: await outcome.confirm(progress) };
}

/** In a terminal, Enter moves the caret off its line. */
async function lineEntered({ tree, element }: Field): Promise<Condition | undefined> {
  if (!tree || !element || (await element.role()) !== 'terminal') return undefined;
  const read = async (progress?: Progress) => JSON.stringify(await tree.afresh(element, progress).aroundCaret(4000));
  const before = await read();
  return {
    what: 'the terminal took the line',
    proof: 'screen',
    met: async (progress) => (await read(progress)) !== before,
  };
}

/** A dialog that checks what was typed ignores Enter until it has enabled its default button. */
async function letDialogCatchUp(progress: Progress, stage: Stage, { window, tree }: Field): Promise<void> {
  if (!tree || !isDialog(window) || performance.now() - stage.typedAt > CHECK_MS) return;
  const [button] = await walk([tree.frame], { roles: new Set(['push button']), state: 'isDefault' });
  if (!button) return;
  const enabled = async () => (await tree.afresh(button).state())?.enabled !== false;
  await stage.watch.until(progress.within(CHECK_MS), enabled);
}

export async function key(progress: Progress, stage: Stage, step: StepOf<'key'>): Promise<Done> {
  const field = await readyField(progress, stage, step);
  const { window, tree, element } = field;
  if (stage.options.dryRun) {
    progress.log(`It would press ${step.keys} in ${nameOf(window)}`);
    return { proof: 'none' };
  }
  const { input, options } = await keyboardFor(progress, stage, window);
  const press = (count = 1) => {
    stage.beforeInput();
    return input.press(progress, step.keys, { ...options, count });
  };
  if (/^(Up|Down)$/i.test(step.keys)) await letSuggestionsSettle(progress, stage, field);
  const chosen = step.effect?.chosen;
  if (tree && chosen !== undefined) {
    await walkTo(progress, stage, { tree, chosen, count: step.count ?? 1, press });
    return { proof: 'state' };
  }
  const control = tree && element && controlOf(tree, element);
  if (await isSet(progress, control, step.effect)) return { proof: 'state' };
  const enter = ENTER.test(step.keys);
  if (enter) await letDialogCatchUp(progress, stage, field);
  const own = enter ? await lineEntered(field) : undefined;
  const outcome = await Outcome.expect(progress, stage, {
    window,
    found: { control },
    effect: step.effect,
    own,
    guess: enter ? 'something' : 'maybe',
  });
  await press(step.count);
  if (isTerminal(window.class))
    stage.commandLines.set(window.id, ENDS_LINE.test(step.keys) ? '' : stage.commandLines.get(window.id) || ' ');
  return { proof: await outcome.confirm(progress) };
}
