// Typing in a terminal: only at the prompt that the text is meant for, with parameters escaped for a shell.
import { fill, type StepOf } from '@reprise/schema';
import { isShell } from '../desktop/apps/kinds.ts';
import { caretLine, hidesInput, isBarePrompt, sessionsOf } from '../desktop/apps/terminal.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { Field } from './field.ts';
import { fillCommand } from './shell-quote.ts';
import type { Stage } from './stage.ts';

/** These pass a command line on to a shell. */
const GO_BETWEENS = /^(ssh|mosh|tmux|screen|su|sudo|docker|podman|kubectl)/;
const BLIND_PROMPT_QUIET_MS = 150;

/** The text to type, once the terminal is ready for it. `step.text` is still a template. */
export async function textForTerminal(
  progress: Progress,
  stage: Stage,
  step: StepOf<'type'>,
  { window, tree }: Field,
): Promise<string> {
  const typed = stage.commandLines.get(window.id);
  const { program, hidden } = step.target ?? {};
  const line = async () => caretLine(await tree?.again(progress).terminal());
  let trouble = '';

  const ready = async () => {
    const [session] = sessionsOf(window);
    if (!session || typed) return true;
    const wantsShell = program ? isShell(program) : typed === undefined;
    trouble = `it is running ${session.program}`;
    if (wantsShell ? !session.idle : program && program !== session.program) return false;
    trouble = 'it would show the password';
    if (hidden) return hidesInput(session, await line());
    if (!wantsShell) return true;
    const now = await line();
    if (!now) {
      await stage.watch.quiet(progress, window.box, BLIND_PROMPT_QUIET_MS);
      return true;
    }
    trouble = `its line holds "${now.before}${now.after.trimEnd()}"`;
    // In a window that this run opened or typed in, any prompt will do.
    return typed === undefined && stage.inherited.has(window.id) ? isBarePrompt(now) : now.before.trim() !== '';
  };
  if (!(await stage.watch.until(progress, ready)))
    throw new Failure('wrong_field', `Nothing was typed in the terminal, because ${trouble}`);

  const plain = fill(step.text, stage.values);
  const escaped = fillCommand(step.text, stage.values, (name) => stage.job.task.params?.[name]?.raw === true, typed);
  if (escaped === plain || hidden) return plain;
  const [session] = sessionsOf(window);
  if (!session) return escaped;
  return (isShell(session.program) || GO_BETWEENS.test(session.program)) && !(await hidesInput(session, await line()))
    ? escaped
    : plain;
}
