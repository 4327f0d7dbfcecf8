// The first half of the step loop: find the target, and wait until it can be acted on.
import { type Candidate, fill, type RunErrorCode, type Target, type WindowRef } from '@reprise/schema';
import { describeTarget } from '../analyze/describe.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import { contains, distance, pointIn, sameBox } from '../geometry.ts';
import { type Located, locate, type Missed, readsStructure } from '../locate/chain.ts';
import type { Miss, Search } from '../locate/locator.ts';
import { Progress } from '../progress.ts';
import type { Stage } from './stage.ts';
import { dialogInside, nameOf, popupsOf, readyWindow } from './windows.ts';

/** For a tree to appear, before the pixels are consulted. */
const TREE_PATIENCE_MS = 2500;
const AMBIGUITY_PATIENCE_MS = 2500;
const EXPLANATION_MS = 5000;
/** A little more than one frame of an animation. */
const FRAME_MS = 20;
const CODES: Record<Miss['kind'], RunErrorCode> = {
  blind: 'target_not_found',
  absent: 'target_not_found',
  ambiguous: 'target_ambiguous',
  unready: 'target_not_ready',
  frozen: 'app_not_responding',
};

export interface Quest {
  target: Target;
  window?: WindowRef;
  /** A parameter gave the target other words than it was recorded with. */
  retargeted: boolean;
  /** Only to be read: nothing is scrolled, and the pointer stays. */
  reading?: boolean;
  /** Leave the pointer where it is. */
  handsOff?: boolean;
  /** It is only to be scrolled. */
  wheel?: boolean;
  /** Do not scroll to it. */
  inPlace?: boolean;
}

export interface Aim {
  window: WindowInfo;
  found: Located;
}

export function isRetargeted(stage: Stage, { name, label, near }: Target): boolean {
  const defaults = Object.fromEntries(
    Object.entries(stage.job.task.params ?? {}).map(([key, it]) => [key, it.default ?? '']),
  );
  return [name, label, near]
    .flat()
    .some((text) => text !== undefined && fill(text, defaults) !== fill(text, stage.values));
}

/** Looks for one target, again and again if need be. */
export class Seeker {
  readonly #began = performance.now();

  constructor(
    private readonly stage: Stage,
    private readonly quest: Quest,
  ) {}

  async look(progress: Progress, window: WindowInfo, explain = false): Promise<Located | Missed> {
    const { stage } = this;
    const { target, retargeted, reading } = this.quest;
    const search: Search = {
      desktop: stage.desktop,
      target,
      description: describeTarget(target),
      window,
      popups: popupsOf(stage.windows.all(), window),
      image: target.image ? stage.job.images[target.image] : undefined,
      retargeted,
      confidence: stage.options.confidence,
      input: stage.options.dryRun || reading || explain || this.quest.inPlace ? undefined : await stage.input(),
      reading,
      explain,
      wheel: this.quest.wheel,
    };
    const mayGrowTree = target.ancestors !== undefined || (!target.box && !stage.inherited.has(window.id));
    const patient =
      mayGrowTree && !explain && !stage.treeless.has(window.id) && performance.now() - this.#began < TREE_PATIENCE_MS;
    const usable = stage.locators.filter(({ name }) => name !== 'claude' || !explain);
    const strong = usable.filter(readsStructure);
    const result = await locate(
      progress,
      patient && strong[0] === usable[0] && strong.some(({ name }) => name === 'atspi') ? strong : usable,
      search,
    );
    if (result.kind === 'found' && result.confidence !== 'high') stage.treeless.add(window.id);
    return result;
  }

  /** Explains a search that came to nothing, after one more look for the nearest candidates. */
  async failure(progress: Progress, window: WindowInfo, last: Missed): Promise<Failure> {
    const more = new Progress(EXPLANATION_MS, progress.signal);
    const dialog =
      last.kind === 'ambiguous'
        ? undefined
        : await more.race(dialogInside(more, this.stage, window, this.quest.target));
    const fuller =
      last.candidates?.length || last.kind === 'frozen' ? undefined : await more.race(this.look(more, window, true));
    const candidates = (fuller?.kind === 'found' ? undefined : fuller?.candidates) ?? last.candidates ?? [];
    const what = describeTarget(this.quest.target);
    const opening =
      { ambiguous: `More than one thing fits ${what}`, unready: `Could not use ${what}` }[last.kind as string] ??
      `Could not find ${what}`;
    const nearest = candidates.length ? ` Nearest: ${candidates.map(describeCandidate).join(', ')}.` : '';
    const blame = dialog === undefined ? '' : ` A dialog that the task does not know is open: "${dialog}".`;
    return new Failure(
      blame ? 'unexpected_dialog' : CODES[last.kind],
      `${opening} in ${nameOf(window)} (${last.note}).${blame}${nearest}`,
      candidates,
    );
  }
}

const describeCandidate = ({ role, name, near }: Candidate): string =>
  [role, name && `"${name}"`, near && `near "${near}"`].filter(Boolean).join(' ') || 'a patch of pixels';

/** What stands between the pointer and a found target, after trying to clear it. */
async function obstacle(progress: Progress, stage: Stage, { window, found }: Aim): Promise<string | undefined> {
  const { windows } = stage;
  const [monitors] = await Promise.all([stage.desktop.display.screen.monitors(), windows.sync()]);
  const now = windows.get(window.id);
  if (!now?.visible || !sameBox(now.box, window.box)) return 'its window is moving';
  const [monitor] = monitors.toSorted((a, b) => distance(pointIn(a), found.point) - distance(pointIn(b), found.point));
  if (monitor && !monitors.some((it) => contains(it, found.point))) {
    const inward = (at: number, from: number, size: number) => Math.min(Math.max(at, from + 60), from + size - 60) - at;
    const { x, y } = found.point;
    await windows.move(window.id, {
      x: now.frame.x + inward(x, monitor.x, monitor.width),
      y: now.frame.y + inward(y, monitor.y, monitor.height),
    });
    return 'it is off the screen';
  }
  const top = windows.at(found.point);
  const inOwnPopup = popupsOf(windows.all(), window).some(({ id }) => id === top?.id);
  if (inOwnPopup ? found.inPopup !== false : top?.id === window.id) return undefined;
  progress.check();
  if (!inOwnPopup) await windows.raise(window.id);
  return `it is covered by ${top ? nameOf(top) : 'nothing that is known'}`;
}

/** Resolves when the target is in front, still, and really the thing under the pointer. */
export async function findTarget(progress: Progress, stage: Stage, quest: Quest): Promise<Aim> {
  const { watch, options } = stage;
  const seeker = new Seeker(stage, quest);
  let last: Missed = { kind: 'blind', note: 'no locator answered in time', notes: [] };
  let window = await readyWindow(progress, stage, quest.window);
  let previous: Aim | undefined;
  let ambiguousSince: number | undefined;
  let first = true;
  const miss = (missed: Missed) => {
    if (missed.note !== last.note) progress.log(`Waiting: ${missed.note}`);
    last = missed;
    previous = undefined;
    ambiguousSince = missed.kind === 'ambiguous' ? (ambiguousSince ?? performance.now()) : undefined;
    return ambiguousSince !== undefined && performance.now() - ambiguousSince > AMBIGUITY_PATIENCE_MS
      ? 'hopeless'
      : undefined;
  };

  const attempt = async (): Promise<Located | 'hopeless' | undefined> => {
    if (!first && progress.expired) return undefined;
    if (!first)
      window = await readyWindow(progress, stage, quest.window).catch((error: unknown) =>
        progress.expired && last.notes.length ? window : Promise.reject(error),
      );
    first = false;
    const began = performance.now();
    const same =
      previous?.window === window && (await progress.race(Promise.resolve(previous.found.unchanged?.(progress))));
    const found = same ? previous?.found : await progress.race(seeker.look(progress, window));
    if (!found) return undefined;
    if (found.kind !== 'found') return miss(found);
    if (options.dryRun || quest.reading) return found;
    const trouble = await obstacle(progress, stage, { window, found });
    if (trouble) return miss({ kind: 'unready', note: trouble, notes: [trouble] });
    const repainted = watch.stillFor(found.box) < performance.now() - began + FRAME_MS;
    if (!repainted || (previous && distance(previous.found.point, found.point) <= 1)) return found;
    previous = { window, found };
    await progress.sleep(FRAME_MS - Math.min(FRAME_MS, performance.now() - began));
    return attempt();
  };

  const found = await watch.until(progress, attempt);
  if (!found || found === 'hopeless') throw await seeker.failure(progress, window, last);
  progress.log(
    `Found ${describeTarget(quest.target)} by ${found.locator} at ${found.point.x},${found.point.y}${found.note ? `: ${found.note}` : ''}`,
  );
  if (!options.dryRun && !quest.reading && !quest.handsOff) await (await stage.input()).move(found.point);
  return { window, found };
}
