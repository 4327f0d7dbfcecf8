// Dialogs that a task does not know.

import type { Target } from '@reprise/schema';
import { isBrowser } from '../desktop/apps/profiles.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { dialogsOver, windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { RunContext } from './run-context.ts';

/** A dialog that stays this long is not a progress bar on its way out. */
export const DIALOG_PATIENCE_MS = 4000;

/** A dialog over the window that blocks it, or that came up in this run although the recording had none. */
export function intruderOver(run: RunContext, window: WindowInfo): WindowInfo | undefined {
  const expected = new Set(run.keyed.values());
  return dialogsOver(run.windows.all(), window).find(
    (it) => it.modal || !(expected.has(it.id) || run.inherited.has(it.id)),
  );
}

export async function unexpectedDialog(progress: Progress, run: RunContext, dialog: WindowInfo): Promise<Failure> {
  const tree = await run.desktop.accessibility.look(progress, dialog).catch(() => undefined);
  const labels = (await tree?.frame.search(['label'], 'showing').catch(() => undefined)) ?? [];
  const words = (await Promise.all(labels.slice(0, 3).map((it) => it.name()))).filter(Boolean).join(' ');
  return new Failure(
    'unexpected_dialog',
    `A dialog that the task does not know is open: ${windowName(dialog)}${words && `, which says "${words}"`}`,
  );
}

/** The name of a dialog that a browser or its page shows within the window, unless the target was recorded in one. */
export async function dialogInside(
  progress: Progress,
  run: RunContext,
  window: WindowInfo,
  target: Target,
): Promise<string | undefined> {
  if (!isBrowser(window) || target.ancestors?.some(({ role }) => role === 'dialog')) return undefined;
  const find = async () => {
    const tree = await run.desktop.accessibility.look(progress, window);
    for (const dialog of (await tree?.frame.search(['dialog'], 'showing')) ?? []) {
      if ((await dialog.states()).modal || !(await dialog.attributes()).tag)
        return (await dialog.name()) || (await dialog.text(200));
    }
    return undefined;
  };
  return find().catch(() => undefined);
}

/** For a wait that no dialog was meant to interrupt: throws once one that the task does not know has stayed. */
export async function refuseLastingIntruder(
  progress: Progress,
  run: RunContext,
  window: WindowInfo | undefined,
): Promise<void> {
  const dialog = window && intruderOver(run, window);
  if (!dialog || run.isExpected(dialog)) return;
  const since = run.intrudersSince.get(dialog.id) ?? run.clock.now();
  run.intrudersSince.set(dialog.id, since);
  if (run.clock.now() - since > DIALOG_PATIENCE_MS) throw await unexpectedDialog(progress, run, dialog);
}
