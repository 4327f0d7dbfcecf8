import type { StepOf } from '@reprise/schema';
import { isBrowser, isTerminal } from '../../../desktop/apps/profiles.ts';
import { FIELDS } from '../../../desktop/tree/roles.ts';
import { rolesAbove } from '../../../desktop/tree/walk.ts';
import { Failure } from '../../../failure.ts';
import { answerOf, observe } from '../../../observation.ts';
import { describeTarget } from '../../../target/describe.ts';
import { showsTyped } from '../../../text/compare.ts';
import { quote } from '../../../text/quote.ts';
import type { Condition } from '../../effects/effect.ts';
import { effectOfAnyText } from '../../effects/table.ts';
import { inputAction } from '../../input-loop.ts';
import type { Field } from '../../ready-field.ts';
import { keysFor, readyField } from '../../ready-field.ts';
import type { RunContext } from '../../run-context.ts';
import { typingFault } from '../../typing-faults.ts';
import { textForTerminal } from './terminal.ts';

/** Reads the field back, where it can be read. */
async function readBack(
  run: RunContext,
  step: StepOf<'type'>,
  { tree, element }: Field,
  text: string,
): Promise<Condition | undefined> {
  if (!tree || !element || !run.options.verify || (step.effect && !step.effect.value)) return undefined;
  const [role, states] = await Promise.all([element.role(), element.states()]);
  const leaves = /[\t\n]/.test(text) && !(states.multiLine && !text.includes('\t'));
  if (role === 'password text' || leaves || !(role === 'terminal' || (FIELDS.has(role) && states.editable)))
    return undefined;
  if (role === 'terminal' && !step.effect) return undefined;
  return {
    what: 'the field came to hold the text',
    proof: 'state',
    async met(progress) {
      const around = await observe(tree.afresh(element, progress).aroundCaret(2 * text.length + 200));
      return answerOf(around, ({ before, after }) => showsTyped(before + after, text));
    },
  };
}

/** An address bar completes what is typed, and Enter would then open the completion. */
async function needsCompletionRemoved({ window, element }: Field, text: string): Promise<boolean> {
  if (!isBrowser(window) || !element || !/^\S+[./]\S+$/.test(text)) return false;
  const roles = await rolesAbove(element);
  return roles.includes('tool bar') && !roles.includes('document web');
}

export const typeAction = inputAction<StepOf<'type'>, Field>({
  describe: ({ text, target }) => `Type ${quote(text)}${target?.role ? ` into ${describeTarget(target)}` : ''}`,

  find: readyField,

  async prepare(progress, call, field) {
    const { run, step, written } = call;
    const { window, element } = field;
    const inTerminal = isTerminal(window) && window.kind === 'normal';
    const actual = inTerminal
      ? { role: 'terminal' }
      : element && { role: await element.role(), oneLine: (await element.states()).singleLine };
    const fault = typingFault(written, run.job.task, run.values, actual);
    if (fault) throw new Failure('invalid_param', `Nothing was typed, because ${fault}`);
    const text = (inTerminal ? await textForTerminal(progress, call, field) : step.text).replace(/\r\n?/g, '\n');
    if (!text) return 'none';

    return {
      expectation: { effect: step.effect && effectOfAnyText(step.effect), own: await readBack(run, step, field, text) },
      async send(input) {
        const options = keysFor(progress, input, window);
        await input.type(progress, text, options);
        if (await needsCompletionRemoved(field, text)) await input.press(progress, 'Delete', options);
        run.typedAt = run.clock.now();
        if (inTerminal)
          run.commandLines.set(window.id, ((run.commandLines.get(window.id) ?? '') + text).split('\n').at(-1) ?? '');
      },
    };
  },
});
