// The port `Input`. GNOME has one pointer and one keyboard, which Reprise shares with the person.
import { Failure } from '../../../failure.ts';
import { Progress } from '../../../progress.ts';
import { WorkQueue } from '../../../work-queue.ts';
import type { LastPress } from '../../pointer-gestures.ts';
import type { Input, InputOptions, Windows } from '../../ports/display.ts';
import type { DesktopSettings } from '../../settings.ts';
import { ignoreUnavailable, type ShellConnection } from '../connection.ts';
import { Keyboard } from './keyboard.ts';
import { Pointer } from './pointer.ts';

const DEFAULT_WAIT_MS = 10_000;
const FOCUS_MS = 1000;
const RETRY_MS = 10;

/** What the inputs of one display have in common. */
export interface InputContext {
  shell: ShellConnection;
  windows: Windows;
  settings: DesktopSettings;
  lastPress: LastPress;
  doubleClickMs: number;
}

async function takeInput(shell: ShellConnection, { pointer, waitMs = DEFAULT_WAIT_MS }: InputOptions): Promise<void> {
  if (pointer === 'own')
    throw new Failure('pointer_unavailable', 'GNOME on Wayland has only one pointer, so Reprise cannot have its own');
  for (const deadline = new Progress(waitMs); !(await shell.call('takeInput')); await deadline.sleep(RETRY_MS)) {
    if (deadline.expired) throw new Failure('pointer_unavailable', 'A run or an agent is using the pointer');
  }
}

export async function openInput(context: InputContext, options: InputOptions = {}): Promise<Input> {
  const { shell, windows } = context;
  await takeInput(shell, options);
  const keyboard = new Keyboard(shell, windows.ping, context.settings);
  const pointer = new Pointer(shell, windows, context.lastPress, context.doubleClickMs);
  const actions = new WorkQueue();
  const act = (outer: Progress | undefined, action: (progress: Progress) => Promise<void>) =>
    actions.run(outer ?? new Progress(DEFAULT_WAIT_MS), action);

  async function focused() {
    await windows.sync();
    return windows.active();
  }

  async function focus(deadline: Progress, id: number): Promise<void> {
    await windows.activate(id);
    for (; windows.get(id) && !deadline.expired; await deadline.sleep(RETRY_MS)) {
      const now = await focused();
      if (now?.id === id || now?.modal) return;
    }
  }

  let closed: Promise<void> | undefined;
  async function close(): Promise<void> {
    await actions.stop(new Failure('cancelled', 'The input was closed'));
    await shell.call('releaseInput').catch(ignoreUnavailable);
  }

  return {
    pointer: 'shared',
    position: () => shell.call('pointer'),
    focused,
    focus: (id) => act(undefined, (progress) => focus(progress.within(FOCUS_MS), id)),
    move: (to) => act(undefined, () => pointer.move(to)),
    button: (button, down) => act(undefined, () => pointer.button(button, down)),
    click: (outer, at, { button = 'left', count = 1, modifiers = [] } = {}) =>
      act(outer, async (progress) => {
        await pointer.readyToPress(progress, at, button);
        await keyboard.withModifiers(progress, modifiers, () => pointer.click(progress, at, button, count));
      }),
    drag: (outer, from, to, { button = 'left', modifiers = [] } = {}) =>
      act(outer, async (progress) => {
        await pointer.readyToPress(progress, from, button);
        await keyboard.withModifiers(progress, modifiers, () => pointer.drag(progress, from, to, button));
      }),
    scroll: (at, direction, amount, modifiers = []) =>
      act(undefined, (progress) =>
        keyboard.withModifiers(progress, modifiers, () => pointer.scroll(at, direction, amount)),
      ),
    press: (outer, keys, how) => act(outer, (progress) => keyboard.press(progress, keys, how)),
    type: (outer, text, how) => act(outer, (progress) => keyboard.type(progress, text, how)),
    landMarker: async () => {},
    close: () => (closed ??= close()),
  };
}
