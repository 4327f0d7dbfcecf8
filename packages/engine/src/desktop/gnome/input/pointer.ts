// Moves, clicks, drags and scrolls.
import type { SentEvent } from '@reprise/gnome-extension/protocol';
import type { Button, Direction, Point } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { CLICK_GAP_MS, type DragDevice, drag, type LastPress } from '../../pointer-gestures.ts';
import type { Windows } from '../../ports/display.ts';
import { windowName } from '../../windows.ts';
import { ignoreUnavailable, type ShellConnection } from '../connection.ts';
import { sendAll } from './send.ts';

export const BUTTONS: Record<Button, number> = { left: 1, middle: 2, right: 3, back: 8, forward: 9 };
const ANIMATION_MS = 2000;
const FRAME_MS = 16;
const DROP_APPROACHES = 4;

const moveTo = ({ x, y }: Point): SentEvent => ({ type: 'move', x: Math.round(x), y: Math.round(y) });
const button = (name: Button, down: boolean): SentEvent => ({ type: 'button', button: BUTTONS[name], down });

export class Pointer {
  constructor(
    private readonly shell: ShellConnection,
    private readonly windows: Pick<Windows, 'at' | 'ping'>,
    private readonly lastPress: LastPress,
    private readonly doubleClickMs: number,
  ) {}

  move(to: Point): Promise<void> {
    return sendAll(this.shell, [moveTo(to)]);
  }

  /** Waits until a press at the point would be a single click, and would reach the window that lies there. */
  async readyToPress(progress: Progress, at: Point, name: Button): Promise<void> {
    const window = this.windows.at(at);
    await this.lastPress.waitOutDoubleClick(
      progress,
      { at, button: name, window: window?.id },
      () => this.doubleClickMs,
    );
    if (!window || window.kind === 'dock') return;
    // While the Shell animates a window or a workspace, what is at a point differs from what the boxes say.
    for (const deadline = progress.renewed(ANIMATION_MS); ; await deadline.sleep(FRAME_MS)) {
      const { id, animating } = await this.shell.call('windowAt', at);
      if (id === window.id && !animating) return;
      if (deadline.expired)
        throw new Failure(
          'wrong_window',
          `Something covers ${windowName(window)} at that point, so nothing was pressed`,
        );
    }
  }

  async click(progress: Progress, at: Point, name: Button, count: number): Promise<void> {
    const window = this.windows.at(at)?.id;
    for (let i = 0; i < count; i++) {
      if (i > 0) await progress.renewed(CLICK_GAP_MS).sleep(CLICK_GAP_MS);
      await sendAll(this.shell, [moveTo(at), button(name, true), button(name, false)]);
    }
    this.lastPress.remember({ at, button: name, window });
  }

  async button(name: Button, down: boolean): Promise<void> {
    await sendAll(this.shell, [button(name, down)]);
    const at = await this.shell.call('pointer');
    if (down) this.lastPress.remember({ at, button: name, window: this.windows.at(at)?.id });
  }

  drag(progress: Progress, from: Point, to: Point, name: Button): Promise<void> {
    const device: DragDevice = {
      ...this.windows,
      // The Shell drops only on an app that has accepted. Chromium does so a movement after its page has answered.
      approaches: DROP_APPROACHES,
      move: (point) => this.move(point),
      pressAt: (at) => {
        this.lastPress.remember({ at, button: name, window: this.windows.at(at)?.id });
        return sendAll(this.shell, [moveTo(at), button(name, true)]);
      },
      release: () => sendAll(this.shell, [button(name, false)]).catch(ignoreUnavailable),
    };
    return drag(progress, device, from, to);
  }

  scroll(at: Point, direction: Direction, amount: number): Promise<void> {
    return sendAll(this.shell, [moveTo(at), ...Array<SentEvent>(amount).fill({ type: 'wheel', direction })]);
  }
}
