import { keysMean, type StepOf } from '@reprise/schema';
import { isBrowser } from '../../../desktop/apps/profiles.ts';
import { rolesAbove } from '../../../desktop/tree/walk.ts';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { describeTarget } from '../../../target/describe.ts';
import { quote } from '../../../text/quote.ts';
import { effectOfAnyText } from '../../effects/table.ts';
import { inputAction } from '../../input-loop.ts';
import type { Field } from '../../ready-field.ts';
import { readyField } from '../../ready-field.ts';
import type { RunContext } from '../../run-context.ts';
import { watchCommand } from '../../shell.ts';
import { typingFault } from '../../typing-faults.ts';
import { hasCompletion, planEmptying, planTyping } from './read-back.ts';
import { isSheetField, typeInSheet } from './sheet.ts';
import { textForTerminal, typesInTerminal } from './terminal.ts';

const SLIDE_MS = 1000;
const QUIET_MS = 60;

/** An address bar completes what is typed, and Enter would then open the completion. */
async function needsCompletionRemoved({ window, element }: Field, text: string): Promise<boolean> {
  if (!isBrowser(window) || !element || !/^\S+[./]\S+$/.test(text)) return false;
  const roles = await rolesAbove(element);
  return roles.includes('tool bar') && !roles.includes('document web');
}

/** GTK's file chooser gives its field for a path the focus before it has slid into view, and drops keys until then. */
async function letPathFieldAppear(
  progress: Progress,
  run: RunContext,
  { window, tree, element }: Field,
): Promise<void> {
  const isAskedFor = run.lastInput?.action === 'key' && keysMean(run.lastInput.keys, 'goesToAddressBar');
  if (!isAskedFor || !tree || !element || !(await rolesAbove(element)).includes('file chooser')) return;
  const sliding = progress.within(SLIDE_MS);
  await run.watch.until(sliding, async () => ((await tree.afresh(element).box())?.height ?? 0) > 1);
  await run.watch.quiet(sliding, window.box, QUIET_MS);
}

export const typeAction = inputAction<StepOf<'type'>, Field>({
  describe: ({ text, target }) => `Type ${quote(text)}${target?.role ? ` into ${describeTarget(target)}` : ''}`,

  find: readyField,

  async prepare(progress, call, field) {
    const { run, step, written } = call;
    const { window, element } = field;
    await letPathFieldAppear(progress, run, field);
    const inTerminal = await typesInTerminal(call, field);
    const actual = inTerminal
      ? { role: 'terminal' }
      : element && {
          role: await element.role(),
          oneLine: (await element.states()).singleLine,
          isLeftByTab: isBrowser(window),
        };
    const fault = typingFault(written, run.job.task, run.values, actual);
    if (fault) throw new Failure('invalid_param', `Nothing was typed, because ${fault}`);
    const text = (inTerminal ? await textForTerminal(progress, call, field) : step.text).replace(/\r\n?/g, '\n');
    if (await isSheetField(field)) return text ? typeInSheet(progress, call, field) : 'none';
    if (!text) {
      const emptied = inTerminal ? undefined : await planEmptying(run, step, field);
      if (!emptied) return 'none';
      return {
        expectation: { own: emptied },
        async send(input) {
          progress.log('Emptying the field');
          for (const keys of ['ctrl+a', 'Delete']) await input.press(progress, window, keys);
        },
      };
    }
    const { whole, replaces, condition } = await planTyping(run, step, field, text);

    return {
      expectation: { effect: step.effect && effectOfAnyText(step.effect), own: condition },
      settle:
        inTerminal && text.endsWith('\n') ? await watchCommand(progress, run, field, step.effect, text) : undefined,
      async send(input) {
        if (replaces) {
          progress.log('Replacing what the field holds');
          await input.press(progress, window, 'ctrl+a');
        }
        await input.type(progress, window, text);
        run.keyedField = element?.id;
        const completed = whole && element && field.tree && (await hasCompletion(field.tree.afresh(element)));
        if (completed || (await needsCompletionRemoved(field, text))) await input.press(progress, window, 'Delete');
        run.typedAt = run.clock.now();
        if (inTerminal)
          run.commandLines.set(window.id, ((run.commandLines.get(window.id) ?? '') + text).split('\n').at(-1) ?? '');
      },
    };
  },
});
