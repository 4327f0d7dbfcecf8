// Which window a step acts on, and bringing it to the front.

import { fill, type WindowRef } from '@reprise/schema';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { dialogsOver, isManaged, windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { windowFits } from '../target/window.ts';
import { quote } from '../text/quote.ts';
import { namesAnother } from '../text/titles.ts';
import type { StepCall } from './actions/action.ts';
import { DIALOG_PATIENCE_MS, intruderOver, unexpectedDialog } from './dialogs.ts';
import type { RunContext } from './run-context.ts';

const FOCUS_RETRY_MS = 500;

/** The window that a step means, if it is open. With no reference, that is the front window of the current app. */
export function resolveWindow(run: RunContext, ref?: WindowRef): WindowInfo | undefined {
  const all = run.windows.all();
  const bound = ref?.key === undefined ? undefined : run.keyed.get(ref.key);
  if (bound !== undefined) return run.windows.get(bound);
  const { app } = run;
  if (ref) {
    const taken = new Set(ref.key === undefined ? [] : run.keyed.values());
    const fitting = all.filter((it) => (it.visible || !ref.dialog) && !taken.has(it.id) && windowFits(ref, it));
    const window = fitting.find((it) => it.pid === app?.pid) ?? fitting[0];
    if (window && ref.key !== undefined) run.keyed.set(ref.key, window.id);
    return window;
  }
  if (!app) return run.windows.active();
  const own = all.filter(
    (it) => it.visible && isManaged(it) && (it.id === app.id || (it.pid === app.pid && !run.inherited.has(it.id))),
  );
  const front = own[0] ?? run.windows.get(app.id);
  return front && (dialogsOver(all, front).find((it) => it.modal) ?? front);
}

/** Gives the window the keys, and waits until it has them or has passed them to a dialog of its own. */
export async function bringForward(progress: Progress, run: RunContext, window: WindowInfo): Promise<boolean> {
  const input = await run.input();
  const hasKeys = async () => {
    const focused = await input.focused();
    return (
      run.windows.get(window.id)?.visible &&
      (focused?.id === window.id ||
        dialogsOver(run.windows.all(), window).some((it) => it.modal && it.id === focused?.id))
    );
  };
  if (window.kind === 'dock' || window.kind === 'desktop' || (await hasKeys())) return true;
  progress.log(`Bringing ${windowName(window)} to the front`);
  await input.focus(window.id);
  return (await run.watch.until(progress.within(FOCUS_RETRY_MS), hasKeys)) === true;
}

/** The step's window, once it is in front, unblocked, and has taken all earlier input. */
export async function readyWindow(progress: Progress, run: RunContext, ref?: WindowRef): Promise<WindowInfo> {
  let blockedSince: number | undefined;
  let trouble = (): Failure | Promise<Failure> => missing(run, ref);
  const readyNow = async () => {
    await run.windows.sync();
    const window = resolveWindow(run, ref);
    if (!window) return undefined;
    const intruder = intruderOver(run, window);
    if (intruder) {
      blockedSince ??= run.clock.now();
      trouble = () => unexpectedDialog(progress, run, intruder);
      if (run.clock.now() - blockedSince > DIALOG_PATIENCE_MS) throw await trouble();
      return undefined;
    }
    if (run.options.dryRun) return window;
    trouble = () => new Failure('wrong_window', `${windowName(window)} would not come to the front`);
    if (!(await bringForward(progress, run, window))) return undefined;
    const answer = await run.windows.ping(progress, window.id);
    if (answer === 'silent')
      trouble = () => new Failure('app_not_responding', `${windowName(window)} does not respond`);
    await run.windows.sync();
    const now = resolveWindow(run, ref);
    return answer !== 'silent' && now?.id === window.id && !intruderOver(run, now) && now;
  };
  const ready = await run.watch.until(progress, readyNow, async () => `for its window. ${(await trouble()).message}`);
  if (!ready) throw await trouble();
  return ready;
}

function missing(run: RunContext, ref?: WindowRef): Failure {
  const sought = ref?.title ?? ref?.class ?? run.app?.title;
  const front = run.windows.active();
  return new Failure(
    'wrong_window',
    `${sought ? `The window "${sought}" is not open` : 'No window is open'}${front ? `; ${windowName(front)} is in front` : ''}`,
  );
}

/** A window that the run has taken keeps its key while its title changes. It must not come to show another order or file. */
export async function awaitOwnSubject(
  progress: Progress,
  { run, written }: StepCall,
  { id }: WindowInfo,
): Promise<'at once' | 'later'> {
  const template = ('window' in written && written.window?.key !== undefined && written.window.title) || '';
  const recorded = Object.fromEntries(
    Object.entries(run.job.task.params ?? {}).map(([name, it]) => [name, it.default]),
  );
  const title = () => run.windows.get(id)?.title ?? '';
  const fits = () => !namesAnother(template, title(), run.values, recorded);
  if (fits()) return 'at once';
  const wanted = quote(fill(template, run.values));
  if (await run.watch.until(progress, fits, () => `for ${quote(title())} to become ${wanted}`)) return 'later';
  throw new Failure('wrong_window', `The window shows ${quote(title())}, and not ${wanted}, so nothing was sent to it`);
}
