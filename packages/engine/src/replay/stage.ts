import type { Point, Proof, RunOptions } from '@reprise/schema';
import type { Desktop } from '../desktop/desktop.ts';
import type { Input, InputWatch, WindowInfo, Windows } from '../desktop/ports/display.ts';
import { Failure, messageOf } from '../failure.ts';
import type { Located } from '../locate/chain.ts';
import type { Locator } from '../locate/locator.ts';
import type { ReplayJob } from './types.ts';
import { Watch } from './watch.ts';

/** The chord that halts any run. On a shared pointer, so does every other key or click. */
const STOP_KEYS = /^(Pause|(ctrl\+shift|shift\+ctrl)\+Escape)$/;

/** What a step came to. */
export interface Done {
  proof: Proof;
  found?: Located;
  /** The corner of the window in which it was found. */
  origin?: Point;
  skipped?: boolean;
  byScript?: boolean;
}

/** What the steps of one run share. */
export class Stage {
  readonly windows: Windows;
  readonly options: RunOptions;
  /** Parameters, built-in values and outputs. */
  readonly values: Record<string, string>;
  readonly outputs: Record<string, string>;
  /** The window that the last `window` step went to. */
  app?: WindowInfo;
  /** Window ids by their key in the task. */
  readonly keyed = new Map<number, number>();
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
  /** Called just before a step's input is sent. */
  beforeInput: () => void = () => {};
  #watch?: Watch;
  #input?: Promise<Input>;
  #person?: Promise<InputWatch>;

  constructor(
    readonly desktop: Desktop,
    readonly job: ReplayJob,
    readonly locators: Locator[],
    private readonly halt: (reason: Failure) => void,
  ) {
    this.windows = desktop.display.windows;
    this.options = job.options;
    this.outputs = { ...job.options.outputs };
    this.values = { now: new Date().toISOString(), runId: job.runId, ...job.params, ...this.outputs };
    for (const { id, visible } of this.windows.all()) if (visible) this.inherited.add(id);
  }

  get watch(): Watch {
    this.#watch ??= new Watch(this.desktop);
    return this.#watch;
  }

  /** The pointer and keyboard. From the first call on, the person can halt the run. */
  async input(): Promise<Input> {
    const { display } = this.desktop;
    const shared = this.options.pointer === 'shared';
    this.#input ??= display.openInput({ pointer: this.options.pointer, name: 'Reprise replay' });
    if (this.#person) return this.#input;
    this.#person = display.watchInput(
      (event) => {
        const stop = event.type === 'key' && STOP_KEYS.test(event.keys);
        const tookOver = shared && (event.type === 'button' ? event.down : event.type !== 'motion');
        if (stop || tookOver)
          this.halt(
            new Failure(
              'stopped_by_person',
              stop ? 'The stop key was pressed' : 'Somebody used the keyboard or the mouse',
            ),
          );
      },
      { from: 'person' },
    );
    // The watch begins sooner than a person can react, so the first input does not wait for it.
    this.#person.catch((error: unknown) => this.halt(new Failure('desktop_unavailable', messageOf(error))));
    return this.#input;
  }

  async refuseIfLocked(): Promise<void> {
    const locker = await this.desktop.display.screen.lockedBy();
    if (locker) throw new Failure('desktop_locked', `The screen is locked (${locker}), so no input was sent`);
  }

  async close(): Promise<void> {
    this.#watch?.close();
    await Promise.allSettled([this.#input?.then((it) => it.close()), this.#person?.then((it) => it.close())]);
  }
}
