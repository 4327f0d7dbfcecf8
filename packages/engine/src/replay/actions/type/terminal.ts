// Typing in a terminal: only at the prompt that the text is meant for, with parameters escaped for a shell.

import type { StepOf } from '@reprise/schema';
import { isShell, leadsToShell } from '../../../desktop/apps/programs.ts';
import { terminalIn } from '../../../desktop/tree/content.ts';
import { caretLine, hidesInput, isBarePrompt, keysReachTerminal } from '../../../desktop/tree/terminal-line.ts';
import { windowName } from '../../../desktop/windows.ts';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { fillCommand } from '../../../text/shell-quote.ts';
import type { Field } from '../../ready-field.ts';
import type { StepCall } from '../action.ts';

const BLIND_PROMPT_QUIET_MS = 150;

const escapedText = ({ run, written }: StepCall<StepOf<'type'>>, typed?: string): string =>
  fillCommand(written.text, run.values, (name) => run.job.task.params?.[name]?.raw === true, typed);

/** Where it cannot be told whether a shell gets the keys, only a text that is harmless either way is typed. */
export async function typesInTerminal(call: StepCall<StepOf<'type'>>, { window, element }: Field): Promise<boolean> {
  const { run, step } = call;
  const answer = keysReachTerminal(run.desktop.apps, window, await element?.role());
  if (answer !== 'unknown') return answer === 'yes';
  if (step.target?.role === 'terminal') return true;
  if (escapedText(call) === step.text) return false;
  throw new Failure(
    'invalid_param',
    `Nothing was typed, because ${windowName(window)} runs a terminal and does not tell whether that has the keys, so a parameter could run as a command. Give the step the target { role: terminal } to have it quoted, or declare the parameter raw`,
  );
}

/** The text to type, once the terminal is ready for it. */
export async function textForTerminal(
  progress: Progress,
  call: StepCall<StepOf<'type'>>,
  { window, tree }: Field,
): Promise<string> {
  const { run, step } = call;
  const { apps } = run.desktop;
  const typed = run.commandLines.get(window.id);
  const { program, hidden } = step.target ?? {};
  const line = async () => caretLine(tree && (await terminalIn(tree.again(progress))));
  let trouble = '';

  const ready = async () => {
    const [session] = apps.terminalSessions(window);
    if (!session || typed) return true;
    const wantsShell = program ? isShell(program) : typed === undefined;
    trouble = `it is running ${session.program}`;
    if (wantsShell ? !session.idle : program && program !== session.program) return false;
    trouble = 'it would show the password';
    if (hidden) return (await hidesInput(apps, session, await line())) === 'yes';
    if (!wantsShell) return true;
    const now = await line();
    if (!now) {
      await run.watch.quiet(progress, window.box, BLIND_PROMPT_QUIET_MS);
      return true;
    }
    trouble = `its line holds "${now.before}${now.after.trimEnd()}"`;
    // In a window that this run opened or typed in, any prompt will do.
    return typed === undefined && run.inherited.has(window.id) ? isBarePrompt(now) : now.before.trim() !== '';
  };
  if (!(await run.watch.until(progress, ready)))
    throw new Failure('wrong_field', `Nothing was typed in the terminal, because ${trouble}`);

  const plain = step.text;
  const escaped = escapedText(call, typed);
  if (escaped === plain || hidden) return plain;
  const [session] = apps.terminalSessions(window);
  if (!session) return escaped;
  return leadsToShell(session.program) && (await hidesInput(apps, session, await line())) !== 'yes' ? escaped : plain;
}
