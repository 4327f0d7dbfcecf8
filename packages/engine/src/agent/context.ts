// What the tools of one agent share, and the checks that come before and after its input.

import type { Point } from '@reprise/schema';
import { refuseIfLocked } from '../desktop/lock.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { Input, TypeOptions, WindowInfo, Windows } from '../desktop/ports/display.ts';
import type { DesktopSettings } from '../desktop/settings.ts';
import { DesktopWatcher } from '../desktop/watcher.ts';
import { isManaged, windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import { Progress } from '../progress.ts';
import { AgentInput } from './input.ts';
import { View } from './view.ts';
import { Widgets } from './widgets.ts';

const STILL_MS = 150;
const LONGEST_SETTLE_MS = 2000;
/** A recorder looks a target up while the pointer rests on it, and needs a pause to tell one action's effect from the next. */
const RECORDED = { restMs: 250, pauseMs: 350 };

const names = (window: WindowInfo, part: string) =>
  [window.title, window.class, window.instance].some((it) => it.toLowerCase().includes(part.toLowerCase()));

export class AgentContext {
  readonly windows: Windows;
  readonly view: View;
  readonly agentInput: AgentInput;
  readonly widgets: Widgets;

  constructor(
    readonly desktop: Desktop,
    settings: DesktopSettings,
    name: string,
  ) {
    this.windows = desktop.display.windows;
    this.view = new View(desktop.display.screen, settings.REPRISE_AGENT_SCREENSHOT_EDGE);
    this.agentInput = new AgentInput(desktop.display, name, settings.REPRISE_AGENT_POINTER);
    this.widgets = new Widgets(desktop, this.view);
  }

  /** The input, unless the screen is locked: keys would then go into the password box. */
  async input(): Promise<Input> {
    const input = await this.agentInput.input();
    await refuseIfLocked(Progress.on(this.desktop.clock, LONGEST_SETTLE_MS), this.desktop.display.screen);
    return input;
  }

  /** Moves to a point of the screenshot, if one is given, and returns where the pointer is on the screen. */
  async aim(progress: Progress, input: Input, { x, y }: Partial<Point>): Promise<Point> {
    if ((x === undefined) !== (y === undefined)) throw new Failure('invalid_param', 'Give both x and y, or neither');
    const point = x === undefined || y === undefined ? await input.position() : this.view.onScreen({ x, y });
    await this.approach(progress, input, point);
    return point;
  }

  async approach(progress: Progress, input: Input, point: Point): Promise<void> {
    await input.move(point);
    if (await this.desktop.display.recorded()) await progress.sleep(RECORDED.restMs);
  }

  async focused(): Promise<WindowInfo | undefined> {
    const own = await this.agentInput.own();
    await this.windows.sync();
    return own ? own.focused() : this.windows.active();
  }

  /** By its id, or by a part of its title or class that no other window has. */
  async window(wanted: number | string): Promise<WindowInfo> {
    await this.windows.sync();
    const open = this.windows.all().filter(isManaged);
    const exact = open.filter((it) => `${it.id}` === `${wanted}` || it.title === wanted);
    const fitting = exact.length || typeof wanted === 'number' ? exact : open.filter((it) => names(it, wanted));
    const [window] = fitting;
    if (window && fitting.length === 1) return window;
    if (!window) throw new Failure('wrong_window', `No window fits ${JSON.stringify(wanted)}. See list_windows`);
    const listed = fitting.map((it) => `${it.id} ${windowName(it)}`).join(', ');
    throw new Failure('wrong_window', `Several windows fit ${JSON.stringify(wanted)}: ${listed}. Give an id`);
  }

  /** Where the keys go. With `expected`, they stop as soon as another window would get them. */
  async recipient(input: Input, expected?: string): Promise<TypeOptions> {
    const window = await input.focused();
    if (expected === undefined) {
      if (window || input.pointer === 'shared') return { window: window?.id ?? 0 };
      throw new Failure('wrong_window', 'No window gets your keys. Click one, or name one to active_window');
    }
    const refusal = (found: WindowInfo | undefined, outcome: string) =>
      new Failure(
        'wrong_window',
        `${found ? `${windowName(found)} (${found.class})` : 'No window'} would get the keys, not "${expected}". ${outcome}`,
      );
    if (!window || !names(window, expected)) throw refusal(window, 'Nothing was sent');
    const guard = async () => {
      const now = await input.focused();
      if (now?.id !== window.id) throw refusal(now, 'The rest was not sent');
    };
    return { window: window.id, guard };
  }

  /** Waits until the app has taken the input and, if `still`, until the screen has stopped changing. */
  async settle(progress: Progress, still: boolean): Promise<void> {
    const { display } = this.desktop;
    const patience = progress.within(LONGEST_SETTLE_MS);
    const recorded = await display.recorded();
    const watch = still || recorded ? new DesktopWatcher(this.desktop) : undefined;
    try {
      const window = await this.focused();
      if (window) await this.windows.ping(patience, window.id);
      if (!watch) return;
      await patience.sleep(recorded ? RECORDED.pauseMs : STILL_MS);
      await watch.quiet(patience, display.screen.box(), STILL_MS);
    } finally {
      watch?.close();
    }
  }
}
