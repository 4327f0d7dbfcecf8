import type { Candidate, RunErrorCode, Target, WindowRef } from '@reprise/schema';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { patientWheel } from '../desktop/wheel.ts';
import { popupsOf, windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Located, Missed } from '../locate/chain.ts';
import { locate } from '../locate/chain.ts';
import type { Miss, Search } from '../locate/locator.ts';
import { Progress } from '../progress.ts';
import { describeTarget } from '../target/describe.ts';
import { nearOf } from '../target/target.ts';
import { showsText } from '../vision/shows-text.ts';
import { dialogInside } from './dialogs.ts';
import type { RunContext } from './run-context.ts';

/** For a tree to appear, before the pixels are consulted. */
const TREE_PATIENCE_MS = 2500;

const EXPLANATION_MS = 5000;
const GLANCE_MS = 800;

const RECORD_AGAIN = 'If the app has changed for good, edit this step or record the task again.';

const FAILURES: Record<Miss['kind'], { code: RunErrorCode; opening: string; advice: string }> = {
  blind: { code: 'target_not_found', opening: 'Could not find', advice: RECORD_AGAIN },
  absent: { code: 'target_not_found', opening: 'Could not find', advice: RECORD_AGAIN },
  ambiguous: {
    code: 'target_ambiguous',
    opening: 'More than one thing fits',
    advice: 'Give the target a `near` with words that only its own row has.',
  },
  unready: {
    code: 'target_not_ready',
    opening: 'Could not use',
    advice: 'See to that in the app, or allow more time with `stepTimeoutMs`.',
  },
  frozen: { code: 'app_not_responding', opening: 'Could not find', advice: 'Wait for the app, or restart it.' },
};

export interface TargetQuery {
  target: Target;
  window?: WindowRef;
  /** The target as the task has it, before its placeholders were filled in. */
  written: Target | undefined;
  /** Only to be read: nothing is scrolled. */
  reading?: boolean;
  /** It is only to be scrolled. */
  wheel?: boolean;
  /** It gets a plain click, and keys follow. */
  forKeys?: boolean;
  /** It gets a plain click, which would choose a tab anyway. */
  chooses?: boolean;
  /** Do not scroll to it. */
  inPlace?: boolean;
}

/** Without the words that set it apart, a target would fit a control of any row. */
function refuseEmptyWords({ target, written }: TargetQuery): void {
  const isBlank = (words?: string | string[]) => ![words ?? []].flat().join('').trim();
  for (const field of ['name', 'label', 'near', 'column'] as const)
    if (isBlank(target[field]) && !isBlank(written?.[field]))
      throw new Failure(
        'invalid_value',
        `The target cannot be found, since its ${field}, ${written?.[field]}, is empty`,
      );
}

/** Looks for one target, again and again if need be. */
export class TargetSearch {
  readonly #began: number;
  #others?: Candidate[];

  constructor(
    private readonly run: RunContext,
    private readonly query: TargetQuery,
  ) {
    refuseEmptyWords(query);
    this.#began = run.clock.now();
  }

  /** A window that may still grow a tree gets some time for that, before its pixels are consulted. */
  get asksAllLocators(): boolean {
    return this.run.clock.now() - this.#began >= TREE_PATIENCE_MS;
  }

  async look(progress: Progress, window: WindowInfo, explain = false): Promise<Located | Missed> {
    const { run } = this;
    const { target, written, reading } = this.query;
    const mayScroll = !(run.options.dryRun || reading || explain || this.query.inPlace);
    const search: Search = {
      desktop: run.desktop,
      target,
      description: describeTarget(target),
      window,
      popups: popupsOf(run.windows.all(), window),
      image: target.image ? run.job.images[target.image] : undefined,
      retargeted: run.isRetargeted(written),
      rowId: run.rows.elementOfRow(nearOf(target)),
      questionValues: run.valuesIn(written?.question),
      confidence: run.options.confidence,
      input: mayScroll ? patientWheel(progress, run.desktop, await run.input()) : undefined,
      reading,
      explain,
      wheel: this.query.wheel,
      forKeys: this.query.forKeys,
      chooses: this.query.chooses,
    };
    const mayGrowTree = target.ancestors !== undefined || (!target.box && !run.inherited.has(window.id));
    const patient = mayGrowTree && !explain && !run.treeless.has(window.id) && !this.asksAllLocators;
    const usable = run.locators.filter(({ name }) => name !== 'claude' || !explain);
    const strong = usable.filter((it) => it.readsStructure);
    const result = await locate(
      progress,
      patient && strong[0] === usable[0] && strong.some(({ name }) => name === 'atspi') ? strong : usable,
      search,
    );
    // Pixels find a button by its words, and those are the same whatever its dialog asks.
    if (result.kind === 'found' && target.question && !result.control) {
      const { answer } = await showsText(
        progress,
        run.vision,
        await run.desktop.display.screen.capture(window.box),
        target.question,
      );
      const note = `the dialog cannot be seen to ask ${JSON.stringify(target.question)}`;
      if (answer !== 'yes') return { kind: 'absent', note, notes: [note] };
    }
    if (result.kind === 'found' && result.confidence !== 'high') run.treeless.add(window.id);
    return result;
  }

  /** Completes "Waiting": what is sought, what is in the way, and what is there in its place. */
  async awaited(progress: Progress, window: WindowInfo, last: Missed): Promise<string> {
    if (last.kind === 'absent') this.#others ??= await this.#candidates(progress.within(GLANCE_MS), window, last);
    const nearest = last.kind === 'absent' ? describeNearest(this.#others ?? []) : '';
    return `for ${describeTarget(this.query.target)}: ${last.note}.${nearest}`;
  }

  /** Explains a search that came to nothing. */
  async failure(progress: Progress, window: WindowInfo, last: Missed): Promise<Failure> {
    const more = Progress.on(progress.clock, EXPLANATION_MS, progress.signal);
    const dialog =
      last.kind === 'ambiguous' ? undefined : await more.race(dialogInside(more, this.run, window, this.query.target));
    const candidates = await this.#candidates(more, window, last);
    const { code, opening, advice } = FAILURES[last.kind];
    const miss = `${opening} ${describeTarget(this.query.target)} in ${windowName(window)}: ${last.note}.`;
    if (last.notes.length) progress.log(`The locators saw this. ${last.notes.join('; ')}`);
    return dialog === undefined
      ? new Failure(code, `${miss}${describeNearest(candidates)} ${advice}`, candidates)
      : new Failure(
          'unexpected_dialog',
          `${miss} A dialog that the task does not know is open: "${dialog}".${describeNearest(candidates)}`,
          candidates,
        );
  }

  /** What is most like the target. Finding that takes a look of its own, which is slower than the others. */
  async #candidates(progress: Progress, window: WindowInfo, last: Missed): Promise<Candidate[]> {
    const fuller =
      last.candidates?.length || last.kind === 'frozen'
        ? undefined
        : await progress.race(this.look(progress, window, true));
    return (fuller?.kind === 'found' ? undefined : fuller?.candidates) ?? last.candidates ?? [];
  }
}

const describeCandidate = ({ role, name, near }: Candidate): string =>
  name || role ? describeTarget({ role, name: name || undefined, near }) : 'a picture like it';

const describeNearest = (candidates: Candidate[]): string =>
  candidates.length ? ` Nearest: ${[...new Set(candidates.map(describeCandidate))].join(', ')}.` : '';
