// An app often carries out a dialog's command only after the dialog has closed, and then fills its list anew.

import { type Effect, type Step, targetsOf } from '@reprise/schema';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import { ITEMS } from '../../desktop/tree/roles.ts';
import type { Progress } from '../../progress.ts';
import { isInSheet, roleOf } from '../../target/target.ts';
import type { StepCall } from './action.ts';

const QUIET_MS = 300;
const PATIENCE_MS = 2000;

/** A row that is picked before that would lose its selection, or hand it to the row that takes its place. */
export async function letRowsBehindSettle(
  progress: Progress,
  { run, step, following }: StepCall<Step & { effect?: Effect }>,
  dialog: WindowInfo,
): Promise<void> {
  const next = following.find(({ action }) => action !== 'expect');
  const [row] = next ? targetsOf(next) : [];
  const behind = step.effect?.closed && dialog.transientFor ? run.windows.get(dialog.transientFor) : undefined;
  if (!behind || !row || !ITEMS.has(roleOf(row)) || isInSheet(row)) return;
  const within = progress.within(PATIENCE_MS);
  // The window behind may not have been painted yet since the dialog closed.
  await within.sleep(QUIET_MS);
  await run.watch.quiet(within, behind.box, QUIET_MS);
  // A spinner may keep the window busy for ever, so from here on only the row itself has to come to rest.
  run.restlessRow = run.watch.stillFor(behind.box) < QUIET_MS ? { row, quietMs: QUIET_MS } : undefined;
}
