import type { Box, RunOptions, Step, Target, Task, Value } from '@reprise/schema';
import { fill, mapTemplates, paramsIn } from '@reprise/schema';
import type { Clock } from '../clock.ts';
import type { ProcessFamily } from '../desktop/ports/apps.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { Input, InputWatch, WindowInfo, Windows } from '../desktop/ports/display.ts';
import { DesktopWatcher } from '../desktop/watcher.ts';
import { Failure, messageOf } from '../failure.ts';
import type { Locator } from '../locate/locator.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import { onChosenPage } from '../target/pages.ts';
import type { Vision } from '../vision/vision.ts';
import type { AlarmWatch } from './alarms.ts';
import { LeavingRows } from './leaving-rows.ts';
import type { RunInput } from './run-input.ts';
import { guardKeys } from './run-input.ts';
import type { ScrollSearch } from './scroll-search.ts';
import type { IdentifiedLine } from './shown-lines.ts';
import type { EarlierReading } from './tables/old-page.ts';
import type { PageShifts } from './tables/page-shifts.ts';
import { RowMemory } from './tables/rows.ts';
import type { Databases, ReplayHooks, ReplayJob } from './types.ts';
import { needsFormat2 } from './values/format.ts';
import { withOnlyPlaceholders } from './values/placeholders.ts';
import { Scope } from './values/scope.ts';
import { holdsMask, Secrets } from './values/secrets.ts';

/** What the steps of one run share. */
export class RunContext {
  readonly windows: Windows;
  readonly clock: Clock;
  readonly options: RunOptions;
  readonly databases?: Databases;
  readonly secrets = new Secrets();
  /** Its `task` is the one whose steps are being done, which may be a called one. */
  job: ReplayJob;
  scope: Scope;
  /** Format 1 put values into a window's `url` as they were, and a task that uses nothing newer still does. */
  readonly escapesAddresses: boolean;
  /** The time for the current step. */
  stepTimeoutMs: number;
  /** How many loops lie around the current step. */
  loops = 0;
  readonly rows = new RowMemory(() => this.inputAt);
  readonly leavingRows = new LeavingRows();
  /** The table that each `read` step last gave. */
  readonly readings = new Map<Step, EarlierReading>();
  /** Of the nearest `repeat`. */
  pageShifts?: PageShifts;
  /** When the current window was last seen to have settled. */
  settledAt = Number.NEGATIVE_INFINITY;
  /** The last step that sent input, as it is written. */
  lastInput?: Step;
  /** All windows from before the run, hidden ones too. */
  readonly windowsBefore = new Set<number>();
  /** The apps and scripts that the run started, and the processes in whose windows it worked. */
  readonly started: ProcessFamily[] = [];
  readonly processesVisited = new Set<number>();
  /** The window that the last `window` step went to. */
  app?: WindowInfo;
  /** Window ids by their key in the task. */
  keyed = new Map<number, number>();
  /** The windows that were open when the run began. */
  readonly inherited = new Set<number>();
  /** The windows that were given time to show a tree, and showed none. */
  readonly treeless = new Set<number>();
  /** For each terminal that this run typed in, the line so far. */
  readonly commandLines = new Map<number, string>();
  /** When text was last typed. */
  typedAt = Number.NEGATIVE_INFINITY;
  /** The last step pressed Tab, which selects the text of the field that it comes to. */
  tabbed = false;
  /** The last step opened or closed a list or a section, which took this part of its window in the recording. */
  openedArea?: Box;
  /** The next step's row, as it is written, if its window was still being painted after a dialog had closed. */
  restlessRow?: { row: Target; quietMs: number };
  /** When the run began, and when its last input was sent. */
  readonly began: Date;
  inputAt = Number.NEGATIVE_INFINITY;
  /** Watches for a refusal of the last input that may have achieved something. */
  alarmWatch?: AlarmWatch;
  /** The window's lines from before the last input, where a check will compare with them. */
  linesBeforeInput?: IdentifiedLine[];
  /** Its pixels from then, if it showed no tree. */
  pixelsBeforeInput?: Pixels;
  /** The windows, as they were placed then, whose boxes the real pointer has confirmed. */
  readonly confirmedWindows = new WeakSet<WindowInfo>();
  /** It goes on scrolling, if the last input was a scroll of a pane. */
  scrollSearch?: ScrollSearch;
  /** The field that the last input went to, if that was typing or a key. */
  keyedField?: string;
  /** A sheet's cell that was typed in, and is read back once its editor has closed. */
  typedCell?: { confirm(progress: Progress): Promise<void> };
  /** The windows that were open before the run's first input to their app, and that the task has not named. */
  readonly foundOpen = new Set<number>();
  readonly windowsVisited = new Set<number>();
  /** When each dialog that the task does not know was first seen. */
  readonly intrudersSince = new Map<number, number>();
  /** Notes something that the current step could not check. */
  warn: (warning: string) => void = () => {};
  /** Called just before a step's input is sent. */
  beforeInput: () => void = () => {};
  /** Since when paints have been counted. */
  watchedSince = 0;
  #watch?: DesktopWatcher;
  #input?: Promise<Input>;
  #person?: Promise<InputWatch>;

  constructor(
    readonly desktop: Desktop,
    job: ReplayJob,
    readonly locators: Locator[],
    readonly vision: Vision,
    hooks: Pick<ReplayHooks, 'output' | 'databases'>,
    private readonly halt: (reason: Failure) => void,
  ) {
    this.windows = desktop.display.windows;
    this.clock = desktop.clock;
    this.began = desktop.clock.date();
    this.options = job.options;
    this.stepTimeoutMs = job.options.stepTimeoutMs;
    this.databases = hooks.databases;
    const called = Object.entries(job.called ?? {}).map(([name, task]) => [name, withOnlyPlaceholders(task)]);
    this.job = { ...job, task: withOnlyPlaceholders(job.task), called: Object.fromEntries(called) };
    this.escapesAddresses = needsFormat2(job.task);
    for (const secret of Object.values(job.secrets ?? {})) this.secrets.add(secret);
    this.scope = new Scope(this.job.task, job.params, {
      secrets: this.secrets,
      builtIns: { now: this.began.toISOString(), runId: job.runId },
      timeZone: desktop.env.TZ,
      onOutput: hooks.output,
      hasMaskedValues: holdsMask(job.options.outputs ?? {}),
    });
    for (const [name, value] of Object.entries(job.options.outputs ?? {})) this.scope.set(name, value);
    for (const { id } of this.windows.all()) this.windowsBefore.add(id);
    for (const { id, visible } of this.windows.all()) if (visible) this.inherited.add(id);
    // A run that starts in the middle is meant to go on in whatever the earlier steps left open.
    if ((job.options.from ?? 1) === 1) for (const id of this.inherited) this.foundOpen.add(id);
  }

  /** The text of each placeholder. Asking for one that has no value throws. */
  get values(): Record<string, string> {
    return this.scope.texts;
  }

  /** Makes an output of what a step has read. */
  keep(name: string, value: Value, reader: Step): void {
    this.rows.noteRead(value);
    this.scope.set(name, value, reader);
  }

  /** Does the work of a called task, which has its own names and window keys. The caller then goes on in its own app. */
  async within(scope: Scope, work: () => Promise<void>): Promise<void> {
    const outer = { job: this.job, scope: this.scope, keyed: this.keyed };
    const { app } = this;
    Object.assign(this, { job: { ...this.job, task: scope.task as Task }, scope, keyed: new Map() });
    try {
      await work();
    } finally {
      Object.assign(this, outer);
      if (app && this.windows.get(app.id)) this.app = app;
    }
  }

  noteStarted(pid: number | undefined): void {
    if (pid !== undefined) this.started.push(this.desktop.apps.familyOf(pid));
  }

  noteVisited({ pid }: WindowInfo): void {
    if (pid !== undefined) this.processesVisited.add(pid);
  }

  /** After a failure, what the last input led to is no longer waited for or judged. */
  forgetLastInput(): void {
    this.alarmWatch = undefined;
    this.typedCell = undefined;
    this.scrollSearch = undefined;
  }

  get watch(): DesktopWatcher {
    if (!this.#watch) this.watchedSince = this.clock.now();
    this.#watch ??= new DesktopWatcher(this.desktop);
    return this.#watch;
  }

  /** The pointer and keyboard. From the first call on, the person can halt the run. */
  async input(): Promise<RunInput> {
    const { display } = this.desktop;
    const shared = this.options.pointer === 'shared';
    this.#input ??= display.openInput({ pointer: this.options.pointer, name: 'Reprise replay' });
    if (this.#person) return this.#input.then(guardKeys);
    this.#person = display.watchPerson(({ stopKey }) => {
      const reason = stopKey ? 'The stop key was pressed' : 'Somebody used the keyboard or the mouse';
      if (stopKey || shared) this.halt(new Failure('stopped_by_person', reason));
    });
    // The watch begins sooner than a person can react, so the first input does not wait for it.
    this.#person.catch((error: unknown) =>
      this.halt(error instanceof Failure ? error : new Failure('desktop_unavailable', messageOf(error))),
    );
    return this.#input.then(guardKeys);
  }

  /** Whether the task has named this window. */
  isExpected({ id }: WindowInfo): boolean {
    return [...this.keyed.values()].includes(id);
  }

  /** The values of the placeholders in a template. */
  valuesIn(template = ''): string[] {
    return paramsIn(template).flatMap((name) => this.values[name] ?? []);
  }

  /** A copy of a step with its placeholders filled in. */
  filled<S extends Step>(step: S): S {
    const filled = mapTemplates(step, (template) => fill(template, this.values));
    if (!('target' in filled) || !filled.target) return filled;
    const changes = Object.entries(this.job.task.params ?? {}).flatMap(([name, { default: recorded }]) =>
      recorded ? [[recorded, this.values[name] ?? recorded] as [string, string]] : [],
    );
    return { ...filled, target: onChosenPage(filled.target, changes) };
  }

  /** Whether a parameter gives a target, as it is written, other words than it was recorded with. */
  isRetargeted(target: Target | undefined): boolean {
    const params = Object.entries(this.job.task.params ?? {});
    const defaults = Object.fromEntries(params.map(([key, it]) => [key, it.default ?? '']));
    const texts = [target?.name, target?.label, target?.near].flat();
    return texts.some((text) => text !== undefined && fill(text, defaults) !== fill(text, this.values));
  }

  async close(): Promise<void> {
    this.#watch?.close();
    await Promise.allSettled([this.#input?.then((it) => it.close()), this.#person?.then((it) => it.close())]);
  }
}
