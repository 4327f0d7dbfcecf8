// Picks the window that a `window` step means, and starts its app if none will do.

import { basename, dirname } from 'node:path';
import type { StepOf } from '@reprise/schema';
import { documentOf, urlOf } from '../../../desktop/apps/contents.ts';
import { isSamePath } from '../../../desktop/apps/paths.ts';
import { isTerminal } from '../../../desktop/apps/profiles.ts';
import type { WindowInfo } from '../../../desktop/ports/display.ts';
import { terminalIn } from '../../../desktop/tree/content.ts';
import { caretLine, isBarePrompt } from '../../../desktop/tree/terminal-line.ts';
import { hasParent, isDialog, isManaged, windowName } from '../../../desktop/windows.ts';
import { Failure } from '../../../failure.ts';
import { CannotTell } from '../../../observation.ts';
import type { Progress } from '../../../progress.ts';
import { appNameOf, windowFits } from '../../../target/window.ts';
import { samePage } from '../../../text/compare.ts';
import type { RunContext } from '../../run-context.ts';

type WindowStep = StepOf<'window'>;

/** For a window of the right app that is still loading its page, drawing its prompt or ending a command. */
const SETTLING_MS = 1000;
const FROZEN = 'it does not respond';

/** A test of whether a window belongs to the step's app. */
function appMatcher({ app, class: windowClass }: WindowStep, run: RunContext): (window: WindowInfo) => boolean {
  const byName = app && !windowClass ? run.desktop.apps.matcherFor(app) : undefined;
  return (window) => {
    if (!isManaged(window) || window.kind === 'dock' || window.box.width < 8 || window.box.height < 8) return false;
    return byName ? window.kind !== 'desktop' && byName(window) : windowFits({ class: windowClass }, window);
  };
}

/** Why a window of the right app will not do. `started` is true of one that this step opened. */
async function objection(
  progress: Progress,
  run: RunContext,
  step: WindowStep,
  window: WindowInfo,
  started: boolean,
): Promise<string | undefined> {
  const { desktop } = run;
  if (isTerminal(window) && !isDialog(window) && step.title === undefined)
    return terminalObjection(progress, run, step, window, started);
  const url = step.url && (await urlOf(progress, desktop, window));
  if (url && step.url) return samePage(url, step.url) ? undefined : `it shows ${url}`;
  const document = step.document && (await documentOf(progress, desktop, window));
  // Some stored tasks have the folder that a title showed in place of the file. The title tells the file then.
  const namesFolder =
    document && step.document && step.title && isSamePath(dirname(document), step.document, desktop.env);
  if (document && step.document && !namesFolder)
    return isSamePath(document, step.document, desktop.env) ? undefined : `it shows ${document}`;
  if (step.title !== undefined)
    return windowFits({ key: step.key, title: step.title }, window) ? undefined : 'it has another title';
  if (hasParent(run.windows.all(), window)) return 'it is a dialog';
  const named = step.document && window.title.includes(basename(step.document));
  return (step.url || step.document) && !started && !named ? 'what it shows cannot be read' : undefined;
}

async function terminalObjection(
  progress: Progress,
  run: RunContext,
  { cwd }: WindowStep,
  window: WindowInfo,
  started: boolean,
) {
  const sessions = run.desktop.apps.terminalSessions(window);
  if (!sessions.length) return 'it has no shell';
  if (started || run.commandLines.has(window.id)) return undefined;
  const busy = sessions.find((it) => !it.idle);
  if (busy) return `it is running ${busy.program}`;
  const elsewhere = cwd && sessions.find((it) => !isSamePath(it.cwd, cwd, run.desktop.env));
  if (elsewhere) return `its shell is in ${elsewhere.cwd}`;
  const tree = await run.desktop.accessibility.look(progress, window);
  if (tree?.hasTwin && run.windows.active()?.id !== window.id) return 'its prompt cannot be told from that of its twin';
  const line = await caretLine(tree && (await terminalIn(tree)));
  if (!line) return 'its prompt cannot be read';
  return isBarePrompt(line) ? undefined : 'it may hold a half-typed command';
}

export async function chooseWindow(progress: Progress, run: RunContext, step: WindowStep): Promise<WindowInfo> {
  const isOfApp = appMatcher(step, run);
  const objections = new Map<string, string>();
  let before: Set<number> | undefined;
  const taken = new Set(step.key === undefined ? [] : run.keyed.values());
  const candidates = () => run.windows.all().filter((it) => isOfApp(it) && !taken.has(it.id));
  const pick = async () => {
    await run.windows.sync();
    const isNew = (it: WindowInfo) => before?.has(it.id) === false;
    const rank = (it: WindowInfo) => 2 * Number(isNew(it)) + Number(it.visible);
    // While a new terminal comes up, its prompt can pass for that of an old one.
    const wanted = (it: WindowInfo) => !before || isNew(it) || !isTerminal(it) || step.title !== undefined;
    for (const window of candidates()
      .filter(wanted)
      .sort((a, b) => rank(b) - rank(a))) {
      const why = await objection(progress, run, step, window, isNew(window)).catch((error: unknown) =>
        error instanceof CannotTell ? FROZEN : Promise.reject(error),
      );
      if (!why) return window;
      objections.set(windowName(window), why);
    }
    return undefined;
  };
  const reasons = () => [...objections].map(([name, why]) => `; not ${name}, because ${why}`).join('');
  const sought = `window of ${appNameOf(step) ?? 'any app'}${step.title ? ` titled "${step.title}"` : ''}`;
  const awaited = () => `for a ${sought}${reasons()}`;

  const { app } = step;
  const canStart = app !== undefined && !run.options.dryRun;
  const open = await run.watch.until(
    app || run.options.dryRun ? progress.within(candidates().length ? SETTLING_MS : 0) : progress,
    pick,
    awaited,
  );
  if (open) return open;
  if (!canStart) throw new Failure('wrong_window', `No ${sought} is open${reasons()}`);

  progress.log(`Starting ${app}${reasons()}`);
  before = new Set(run.windows.all().map(({ id }) => id));
  await run.desktop.accessibility.enable().catch(() => {});
  run.beforeInput();
  const child = await run.desktop.apps.launch({ ...step, app, open: step.url ?? step.document });
  run.noteStarted(child.pid);
  const said = () => {
    const lines = child.errorOutput();
    return lines && `. It said: ${lines}`;
  };
  const pickStarted = async () => {
    const window = await pick();
    const ending = child.exitCode ? `status ${child.exitCode}` : child.signalCode;
    if (!window && ending)
      throw new Failure('app_not_started', `${app} ended with ${ending} and showed no window${said()}`);
    return window;
  };
  const started = await run.watch.until(progress, pickStarted, awaited);
  if (started) return started;
  throw new Failure(
    [...objections.values()].includes(FROZEN)
      ? 'app_not_responding'
      : objections.size
        ? 'wrong_window'
        : 'app_not_started',
    `No ${sought} appeared after ${app} was started${reasons() || said()}`,
  );
}

/** For a run that starts in the middle: finds the window that its skipped `window` step would have gone to, and changes nothing. */
export function adoptWindow(run: RunContext, step: WindowStep): void {
  const isOfApp = appMatcher(step, run);
  const own = run.windows.all().filter((it) => isOfApp(it) && !hasParent(run.windows.all(), it));
  run.app =
    own.find((it) => windowFits({ key: step.key, title: step.title }, it)) ?? (own.length === 1 ? own[0] : undefined);
  if (!run.app)
    throw new Failure(
      'wrong_window',
      `The earlier steps would have left one window of ${step.class ?? step.app} open, but there are ${own.length}`,
    );
  if (step.key !== undefined) run.keyed.set(step.key, run.app.id);
  if (isTerminal(run.app)) run.commandLines.set(run.app.id, '');
}
