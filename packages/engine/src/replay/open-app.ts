// The `window` step: go to the right window of an app, or start the app.
import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import type { StepOf } from '@reprise/schema';
import { commandFor, expandHome, namesOf } from '../desktop/apps/commands.ts';
import { documentOf, urlOf } from '../desktop/apps/contents.ts';
import { isTerminal } from '../desktop/apps/kinds.ts';
import { launch } from '../desktop/apps/launch.ts';
import { argumentsOf } from '../desktop/apps/process.ts';
import { caretLine, isBarePrompt, sessionsOf } from '../desktop/apps/terminal.ts';
import { NoAnswer } from '../desktop/dbus.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { Done, Stage } from './stage.ts';
import { bringForward, fits, isDialog, isManaged, nameOf, popupsOf } from './windows.ts';

type Step = StepOf<'window'>;

/** For a window of the right app that is still loading its page, drawing its prompt or ending a command. */
const SETTLING_MS = 1000;
const FROZEN = 'it does not respond';
const PING_MS = 5000;

function namesFor({ app, class: windowClass }: Step, stage: Stage): string[] {
  if (windowClass || !app) return [];
  const command = commandFor(app, undefined, stage.desktop.env) ?? [];
  return [...namesOf(app), ...command.slice(0, 1)].map((name) => basename(name).toLowerCase());
}

function isOfApp(step: Step, names: string[], window: WindowInfo): boolean {
  if (!isManaged(window) || window.kind === 'dock' || window.box.width < 8 || window.box.height < 8) return false;
  if (step.class || !step.app) return fits({ class: step.class }, window);
  const program = window.pid
    ? argumentsOf(window.pid)
        .slice(0, 2)
        .filter((word, i) => i === 0 || word.includes('/bin/'))
    : [];
  const known = [window.class, window.instance, ...program].map((name) =>
    basename(name)
      .toLowerCase()
      .replace(/\.bin$/, ''),
  );
  return window.kind !== 'desktop' && known.some((name) => names.includes(name));
}

function samePath(a: string | undefined, b: string, stage: Stage): boolean {
  try {
    return a !== undefined && realpathSync(a) === realpathSync(expandHome(b, stage.desktop.env));
  } catch {
    return false;
  }
}

const page = (url: string): string =>
  (URL.canParse(url) ? new URL(url).href : url).replace(/#(?![/!]).*/, '').replace(/\/$/, '');

/** Why a window of the right app will not do. `started` is true of one that this step opened. */
async function objection(
  progress: Progress,
  stage: Stage,
  step: Step,
  window: WindowInfo,
  started: boolean,
): Promise<string | undefined> {
  const { desktop } = stage;
  if (isTerminal(window.class) && !isDialog(window) && step.title === undefined)
    return terminalObjection(progress, stage, step, window, started);
  const url = step.url && (await urlOf(progress, desktop, window));
  if (url && step.url) return page(url) === page(step.url) ? undefined : `it shows ${url}`;
  const document = step.document && (await documentOf(progress, desktop, window));
  if (document && step.document) return samePath(document, step.document, stage) ? undefined : `it shows ${document}`;
  if (step.title !== undefined)
    return fits({ key: step.key, title: step.title }, window) ? undefined : 'it has another title';
  if (window.transientFor !== undefined) return 'it is a dialog';
  const named = step.document && window.title.includes(basename(step.document));
  return (step.url || step.document) && !started && !named ? 'what it shows cannot be read' : undefined;
}

async function terminalObjection(
  progress: Progress,
  stage: Stage,
  { cwd }: Step,
  window: WindowInfo,
  started: boolean,
) {
  const sessions = sessionsOf(window);
  if (!sessions.length) return 'it has no shell';
  if (started || stage.commandLines.has(window.id)) return undefined;
  const busy = sessions.find((it) => !it.idle);
  if (busy) return `it is running ${busy.program}`;
  const elsewhere = cwd && sessions.find((it) => !samePath(it.cwd, cwd, stage));
  if (elsewhere) return `its shell is in ${elsewhere.cwd}`;
  const tree = await stage.desktop.accessibility.look(progress, window);
  if (tree?.hasTwin && stage.windows.active()?.id !== window.id)
    return 'its prompt cannot be told from that of its twin';
  const line = await caretLine(await tree?.terminal());
  if (!line) return 'its prompt cannot be read';
  return isBarePrompt(line) ? undefined : 'it may hold a half-typed command';
}

async function choose(progress: Progress, stage: Stage, step: Step): Promise<WindowInfo> {
  const names = namesFor(step, stage);
  const objections = new Map<string, string>();
  let before: Set<number> | undefined;
  const taken = new Set(step.key === undefined ? [] : stage.keyed.values());
  const candidates = () => stage.windows.all().filter((it) => isOfApp(step, names, it) && !taken.has(it.id));
  const pick = async () => {
    await stage.windows.sync();
    const isNew = (it: WindowInfo) => before?.has(it.id) === false;
    const rank = (it: WindowInfo) => 2 * Number(isNew(it)) + Number(it.visible);
    // While a new terminal comes up, its prompt can pass for that of an old one.
    const wanted = (it: WindowInfo) => !before || isNew(it) || !isTerminal(it.class) || step.title !== undefined;
    for (const window of candidates()
      .filter(wanted)
      .sort((a, b) => rank(b) - rank(a))) {
      const why = await objection(progress, stage, step, window, isNew(window)).catch((error: unknown) =>
        error instanceof NoAnswer ? FROZEN : Promise.reject(error),
      );
      if (!why) return window;
      objections.set(nameOf(window), why);
    }
    return undefined;
  };
  const reasons = () => [...objections].map(([name, why]) => `; not ${name}, because ${why}`).join('');
  const sought = `No window of ${step.class ?? step.app ?? 'any app'}${step.title ? ` titled "${step.title}"` : ''}`;

  const { app } = step;
  const canStart = app !== undefined && !stage.options.dryRun;
  const open = await stage.watch.until(
    app || stage.options.dryRun ? progress.within(candidates().length ? SETTLING_MS : 0) : progress,
    pick,
  );
  if (open) return open;
  if (!canStart) throw new Failure('wrong_window', `${sought} is open${reasons()}`);

  progress.log(`Starting ${app}${reasons()}`);
  before = new Set(stage.windows.all().map(({ id }) => id));
  await stage.desktop.accessibility.enable().catch(() => {});
  stage.beforeInput();
  const child = await launch({ ...step, app, open: step.url ?? step.document }, stage.desktop.env);
  const started = await stage.watch.until(progress, async () => {
    const window = await pick();
    if (!window && child.exitCode)
      throw new Failure('app_not_started', `${app} ended with status ${child.exitCode} and showed no window`);
    return window;
  });
  if (started) return started;
  throw new Failure(
    [...objections.values()].includes(FROZEN)
      ? 'app_not_responding'
      : objections.size
        ? 'wrong_window'
        : 'app_not_started',
    `${sought} appeared after ${app} was started${reasons()}`,
  );
}

export async function goToWindow(progress: Progress, stage: Stage, step: Step): Promise<Done> {
  const { windows, options } = stage;
  if (step.desktop) {
    stage.app = undefined;
    if (options.dryRun) return { proof: 'none' };
    const bare = () => !windows.all().some((it) => it.visible && (it.kind === 'normal' || it.kind === 'dialog'));
    await windows.showDesktop();
    if (!(await stage.watch.until(progress, bare)))
      throw new Failure('no_effect', 'The window manager did not show the desktop');
    return { proof: 'window' };
  }

  const bound = step.key === undefined ? undefined : stage.keyed.get(step.key);
  const window = (bound !== undefined && windows.get(bound)) || (await choose(progress, stage, step));
  if (step.key !== undefined) stage.keyed.set(step.key, window.id);
  stage.app = window;
  if (options.dryRun) {
    progress.log(`It would go to ${nameOf(window)}`);
    return { proof: 'none' };
  }

  if (!(await stage.watch.until(progress, () => bringForward(progress, stage, window)))) {
    throw new Failure('wrong_window', `${nameOf(window)} would not come to the front`);
  }
  if (stage.inherited.has(window.id) && (await windows.ping(progress.within(PING_MS), window.id)) === 'silent') {
    progress.log(`${nameOf(window)} is slow to respond`);
    if ((await windows.ping(progress, window.id)) === 'silent')
      throw new Failure('app_not_responding', `${nameOf(window)} does not respond`);
  }
  if (
    bound === undefined &&
    popupsOf(windows.all(), window).some(({ id, box }) => stage.inherited.has(id) && box.height > 40)
  ) {
    progress.log('Closing a menu that was left open');
    await (await stage.input()).press(progress, 'Escape', { window: window.id });
  }
  return { proof: 'window' };
}

/** For a run that starts in the middle: finds the window that its skipped `window` step would have gone to, and changes nothing. */
export function adoptWindow(stage: Stage, step: Step): void {
  const names = namesFor(step, stage);
  const own = stage.windows.all().filter((it) => isOfApp(step, names, it) && it.transientFor === undefined);
  stage.app =
    own.find((it) => fits({ key: step.key, title: step.title }, it)) ?? (own.length === 1 ? own[0] : undefined);
  if (!stage.app)
    throw new Failure(
      'wrong_window',
      `The earlier steps would have left one window of ${step.class ?? step.app} open, but there are ${own.length}`,
    );
  if (step.key !== undefined) stage.keyed.set(step.key, stage.app.id);
  if (isTerminal(stage.app.class)) stage.commandLines.set(stage.app.id, '');
}
