// Which window a step acts on, and bringing it to the front.
import type { Target, WindowRef } from '@reprise/schema';
import { isBrowser } from '../desktop/apps/kinds.ts';
import { mentions, sameDialog, sameDocument } from '../desktop/apps/titles.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { Stage } from './stage.ts';

/** A dialog that stays this long is not a progress bar on its way out. */
export const DIALOG_PATIENCE_MS = 4000;
const FOCUS_RETRY_MS = 500;

export const isManaged = ({ kind }: WindowInfo): boolean => kind !== 'popup' && kind !== 'tooltip';
export const isDialog = (window: WindowInfo): boolean =>
  window.kind === 'dialog' || (isManaged(window) && window.transientFor !== undefined);
export const nameOf = (window: WindowInfo): string => `"${window.title || window.class}"`;
const sameClass = (a = '', b = ''): boolean => a.toLowerCase() === b.toLowerCase();

export const popupsOf = (all: WindowInfo[], window: WindowInfo): WindowInfo[] =>
  all.filter((it) => it.kind === 'popup' && it.visible && (it.pid === window.pid || it.transientFor === window.id));

/** The dialogs over a window, and over those, the topmost first. */
export function dialogsOver(all: WindowInfo[], window: WindowInfo): WindowInfo[] {
  const owned = (it: WindowInfo | undefined, depth = 0): boolean =>
    it !== undefined &&
    depth < 8 &&
    (it.transientFor === window.id ||
      owned(
        all.find(({ id }) => id === it.transientFor),
        depth + 1,
      ));
  const above = all.slice(
    0,
    Math.max(
      0,
      all.findIndex(({ id }) => id === window.id),
    ),
  );
  const ownerless = (it: WindowInfo) =>
    it.kind === 'dialog' &&
    it.pid === window.pid &&
    !all.some(({ id }) => id === it.transientFor) &&
    above.includes(it);
  return all.filter((it) => it.visible && isManaged(it) && it.id !== window.id && (owned(it) || ownerless(it)));
}

/** A dialog over the window that blocks it, or that came up in this run although the recording had none. */
export function intruderOver(stage: Stage, window: WindowInfo): WindowInfo | undefined {
  const expected = new Set(stage.keyed.values());
  return dialogsOver(stage.windows.all(), window).find(
    (it) => it.modal || !(expected.has(it.id) || stage.inherited.has(it.id)),
  );
}

export async function unexpected(progress: Progress, stage: Stage, dialog: WindowInfo): Promise<Failure> {
  const tree = await stage.desktop.accessibility.look(progress, dialog).catch(() => undefined);
  const labels = (await tree?.frame.matches(['label'], 'showing').catch(() => undefined)) ?? [];
  const words = (await Promise.all(labels.slice(0, 3).map((it) => it.name()))).filter(Boolean).join(' ');
  return new Failure(
    'unexpected_dialog',
    `A dialog that the task does not know is open: ${nameOf(dialog)}${words && `, which says "${words}"`}`,
  );
}

/** The name of a dialog that a browser or its page shows within the window, unless the target was recorded in one. */
export async function dialogInside(
  progress: Progress,
  stage: Stage,
  window: WindowInfo,
  target: Target,
): Promise<string | undefined> {
  if (!isBrowser(window.class) || target.ancestors?.some(({ role }) => role === 'dialog')) return undefined;
  const find = async () => {
    const tree = await stage.desktop.accessibility.look(progress, window);
    for (const dialog of (await tree?.frame.matches(['dialog'], 'showing')) ?? []) {
      if ((await dialog.states()).modal || !(await dialog.attributes()).tag)
        return (await dialog.name()) || (await dialog.text(200));
    }
    return undefined;
  };
  return find().catch(() => undefined);
}

export function fits(ref: WindowRef, window: WindowInfo): boolean {
  if (
    !isManaged(window) ||
    (ref.class && !sameClass(ref.class, window.class) && !sameClass(ref.class, window.instance))
  )
    return false;
  if (ref.dialog !== undefined && ref.dialog !== isDialog(window)) return false;
  if (ref.title === undefined) return true;
  if (ref.key === undefined) return mentions(window.title, ref.title);
  return (ref.dialog ? sameDialog : sameDocument)(ref.title, window.title);
}

/** The window that a step means, if it is open. With no reference, that is the front window of the current app. */
function resolveWindow(stage: Stage, ref?: WindowRef): WindowInfo | undefined {
  const all = stage.windows.all();
  const bound = ref?.key === undefined ? undefined : stage.keyed.get(ref.key);
  if (bound !== undefined) return stage.windows.get(bound);
  const { app } = stage;
  if (ref) {
    const taken = new Set(ref.key === undefined ? [] : stage.keyed.values());
    const fitting = all.filter((it) => (it.visible || !ref.dialog) && !taken.has(it.id) && fits(ref, it));
    const window = fitting.find((it) => it.pid === app?.pid) ?? fitting[0];
    if (window && ref.key !== undefined) stage.keyed.set(ref.key, window.id);
    return window;
  }
  if (!app) return stage.windows.active();
  const own = all.filter(
    (it) => it.visible && isManaged(it) && (it.id === app.id || (it.pid === app.pid && !stage.inherited.has(it.id))),
  );
  const front = own[0] ?? stage.windows.get(app.id);
  return front && (dialogsOver(all, front).find((it) => it.modal) ?? front);
}

/** Gives the window the keys, and waits until it has them or has passed them to a dialog of its own. */
export async function bringForward(progress: Progress, stage: Stage, window: WindowInfo): Promise<boolean> {
  const input = await stage.input();
  const hasKeys = async () => {
    const focused = await input.focused();
    return (
      stage.windows.get(window.id)?.visible &&
      (focused?.id === window.id ||
        dialogsOver(stage.windows.all(), window).some((it) => it.modal && it.id === focused?.id))
    );
  };
  if (window.kind === 'dock' || window.kind === 'desktop' || (await hasKeys())) return true;
  progress.log(`Bringing ${nameOf(window)} to the front`);
  await input.focus(window.id);
  return (await stage.watch.until(progress.within(FOCUS_RETRY_MS), hasKeys)) === true;
}

/** The step's window, once it is in front, unblocked, and has taken all earlier input. */
export async function readyWindow(progress: Progress, stage: Stage, ref?: WindowRef): Promise<WindowInfo> {
  let blockedSince: number | undefined;
  let trouble = (): Failure | Promise<Failure> => missing(stage, ref);
  const ready = await stage.watch.until(progress, async () => {
    await stage.windows.sync();
    const window = resolveWindow(stage, ref);
    if (!window) return undefined;
    const intruder = intruderOver(stage, window);
    if (intruder) {
      blockedSince ??= performance.now();
      trouble = () => unexpected(progress, stage, intruder);
      if (performance.now() - blockedSince > DIALOG_PATIENCE_MS) throw await trouble();
      return undefined;
    }
    if (stage.options.dryRun) return window;
    trouble = () => new Failure('wrong_window', `${nameOf(window)} would not come to the front`);
    if (!(await bringForward(progress, stage, window))) return undefined;
    const answer = await stage.windows.ping(progress, window.id);
    if (answer === 'silent') trouble = () => new Failure('app_not_responding', `${nameOf(window)} does not respond`);
    await stage.windows.sync();
    const now = resolveWindow(stage, ref);
    return answer !== 'silent' && now?.id === window.id && !intruderOver(stage, now) && now;
  });
  if (!ready) throw await trouble();
  return ready;
}

function missing(stage: Stage, ref?: WindowRef): Failure {
  const sought = ref?.title ?? ref?.class ?? stage.app?.title;
  const front = stage.windows.active();
  return new Failure(
    'wrong_window',
    `${sought ? `The window "${sought}" is not open` : 'No window is open'}${front ? `; ${nameOf(front)} is in front` : ''}`,
  );
}
