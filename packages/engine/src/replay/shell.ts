// After Enter in a terminal: fails the run if the shell says that it could not run the command.

import type { Effect } from '@reprise/schema';
import { leadsToShell } from '../desktop/apps/programs.ts';
import { caretLine } from '../desktop/tree/terminal-line.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { excerpt } from '../text/quote.ts';
import { OUTPUT_REACH, outputAfter, shellComplaint } from '../text/shell-output.ts';
import type { Field } from './ready-field.ts';
import type { RunContext } from './run-context.ts';

/** A shell complains at once. A command that is still running after this long was started. */
const COMPLAINT_MS = 300;
const QUIET_MS = 50;
/** With no tree only the last line of output is read, since earlier ones cannot be told from those of earlier commands. */
const LAST_LINE_AND_PROMPT = 2;

async function outputInPixels(progress: Progress, run: RunContext, { window }: Field): Promise<string[]> {
  await run.watch.quiet(progress.within(COMPLAINT_MS), window.box, QUIET_MS);
  if (!run.desktop.apps.terminalSessions(window)[0]?.idle) return [];
  const { lines, complete } = await run.vision.readText(progress, await run.desktop.display.screen.capture(window.box));
  if (!complete) run.warn('There was no time left to read what the shell answered');
  const rows: string[] = [];
  for (const [i, { text, box }] of lines.entries()) {
    const before = lines[i - 1];
    rows.push(before && box.y < before.box.y + before.box.height / 2 ? `${rows.pop()} ${text}` : text);
  }
  return rows.slice(-LAST_LINE_AND_PROMPT, -1);
}

/** Call it before the Enter, or before the text `typedFirst` that holds one. Call what it gives once the effect was seen. */
export async function watchCommand(
  progress: Progress,
  run: RunContext,
  field: Field,
  effect: Effect | undefined,
  typedFirst = '',
): Promise<(() => Promise<void>) | undefined> {
  const { window, tree, element } = field;
  const [session] = run.desktop.apps.terminalSessions(window);
  if (!session || !leadsToShell(session.program) || effect?.shellComplains) return undefined;
  const entered = await caretLine(element);
  const commandLine = (entered?.before ?? '') + typedFirst.split('\n')[0];
  const outputInTree = async () =>
    outputAfter(commandLine, (element && (await tree?.afresh(element).aroundCaret(OUTPUT_REACH)))?.before ?? '');

  return async () => {
    if (!run.windows.get(window.id)) return;
    const output = entered
      ? await run.watch.until(progress.within(COMPLAINT_MS), outputInTree)
      : await outputInPixels(progress, run, field);
    const complaint = shellComplaint(output ?? []);
    if (complaint) throw new Failure('app_complained', `The shell could not run the command: ${excerpt(complaint)}`);
  };
}
