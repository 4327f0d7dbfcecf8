import { isDeepStrictEqual } from 'node:util';
import type { StepOf } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import { keysReachTerminal } from '../../../desktop/tree/terminal-line.ts';
import { walk } from '../../../desktop/tree/walk.ts';
import { isDialog } from '../../../desktop/windows.ts';
import { controlOf, rowControlOf } from '../../../locate/atspi/control.ts';
import { yesIf } from '../../../observation.ts';
import type { Progress } from '../../../progress.ts';
import { capital } from '../../../text/quote.ts';
import { isSet } from '../../already-set.ts';
import type { Condition } from '../../effects/effect.ts';
import { inputAction } from '../../input-loop.ts';
import type { Field } from '../../ready-field.ts';
import { readyField } from '../../ready-field.ts';
import type { RunContext } from '../../run-context.ts';
import type { RunInput } from '../../run-input.ts';
import { watchCommand } from '../../shell.ts';
import { letRowsBehindSettle } from '../rows-behind.ts';
import { letSuggestionsSettle, refuseBlindChoice, walkTo } from './arrows.ts';

const DIALOG_CHECK_MS = 2000;
const COMMAND_UPDATE_MS = 400;

/** In a terminal, Enter moves the caret off its line. */
async function lineEntered({ tree, element }: Field): Promise<Condition | undefined> {
  if (!tree || !element || (await element.role()) !== 'terminal') return undefined;
  const read = (progress?: Progress) => tree.afresh(element, progress).aroundCaret(4000);
  const before = await read();
  return {
    what: 'the terminal took the line',
    proof: 'screen',
    met: async (progress) => yesIf(!isDeepStrictEqual(await read(progress), before)),
  };
}

/** A dialog that checks what was typed ignores Enter until it has enabled its default button. */
async function letDialogCatchUp(progress: Progress, run: RunContext, { window, tree }: Field): Promise<void> {
  if (!tree || !isDialog(window) || run.clock.now() - run.typedAt > DIALOG_CHECK_MS) return;
  const [button] = await walk([tree.frame], { roles: new Set(['push button']), state: 'isDefault' });
  if (!button) return;
  const enabled = async () => (await tree.afresh(button).state())?.enabled !== false;
  await run.watch.until(progress.within(DIALOG_CHECK_MS), enabled);
}

/** A file manager enables the commands for a new selection a moment later, and ignores their keys until then. */
async function letCommandsCatchUp(progress: Progress, run: RunContext, { element }: Field): Promise<void> {
  if (run.lastInput?.action !== 'click') return;
  const { role, dom } = run.lastInput.target;
  if ((role !== 'list item' || dom) && (await element?.role()) !== 'icon') return;
  await progress.sleep(Math.max(0, run.inputAt + COMMAND_UPDATE_MS - run.clock.now()));
}

export const keyAction = inputAction<StepOf<'key'>, Field>({
  describe({ keys, count = 1 }) {
    const chord = keys
      .split(/\+(?=.)/)
      .map(capital)
      .join('+');
    return `Press ${chord.replace(/Return$/, 'Enter')}${count > 1 ? ` ${count} times` : ''}`;
  },

  find: readyField,

  async prepare(progress, call, field) {
    const { run, step } = call;
    const { keys, count = 1, effect } = step;
    const { window, tree, element } = field;
    const press = (input: RunInput, times: number) => input.press(progress, window, keys, times);
    if (keysMean(keys, 'upOrDown')) await letSuggestionsSettle(progress, run, field);
    const chosen = effect?.chosen;
    if (tree && chosen !== undefined)
      return {
        expectation: effect?.selection && { effect: { selection: effect.selection } },
        send: (input) => walkTo(progress, run, { tree, chosen, count, press: () => press(input, 1) }),
      };

    if (effect?.unseenChoice) await refuseBlindChoice(run, field);
    const control = tree && element && (keysMean(keys, 'space') ? rowControlOf : controlOf)(tree, element);
    run.keyedField = element?.id;
    if (await isSet(progress, control, effect)) return 'state';
    const enter = keysMean(keys, 'enter');
    if (enter) await letDialogCatchUp(progress, run, field);
    const own = enter ? await lineEntered(field) : undefined;
    await letCommandsCatchUp(progress, run, field);
    const inTerminal = keysReachTerminal(run.desktop.apps, window, await element?.role()) === 'yes';
    return {
      expectation: { found: { control }, effect, own, guess: enter ? 'something' : 'maybe' },
      settle:
        enter && inTerminal
          ? await watchCommand(progress, run, field, effect)
          : () => letRowsBehindSettle(progress, call, window),
      async send(input) {
        await press(input, count);
        // Any other key may have put something on the line, such as a command from the history.
        if (inTerminal)
          run.commandLines.set(
            window.id,
            keysMean(keys, 'endsCommandLine') ? '' : run.commandLines.get(window.id) || ' ',
          );
      },
    };
  },
});
