// One pointer and keyboard, on a connection of their own: its end frees every turn that they held.
import type { Modifier, Point } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { contains } from '../../geometry.ts';
import { Progress } from '../../progress.ts';
import { Marker } from '../marker/marker.ts';
import type { DesktopSettings } from '../settings.ts';
import { type Connection, connect, REVERT_TO_PARENT } from './connection.ts';
import { Devices } from './devices.ts';
import { type CoreKeyboard, notePointer, restorePointer } from './journal.ts';
import { Keyboard } from './keyboard.ts';
import { Lending } from './lending.ts';
import type { WindowModel } from './model.ts';
import { OwnFocus } from './own-focus.ts';
import type { Pinger } from './ping.ts';
import { Pointer, type Presses } from './pointer.ts';
import { takeTurn } from './turns.ts';
import type { Input, InputOptions, Windows } from './types.ts';
import { Xkb } from './xkb.ts';
import { Sender } from './xtest.ts';

const TURN_MS = 10_000;
const FOCUS_MS = 1000;

/** What the inputs of one display have in common. */
export interface InputContext {
  env: NodeJS.ProcessEnv;
  settings: DesktopSettings;
  core: CoreKeyboard;
  model: WindowModel;
  windows: Windows;
  pinger: Pinger;
  sharedPresses: Presses;
  /** Told of each connection that sends input. */
  sending(connection: Connection): void;
}

export async function openInput(context: InputContext, options: InputOptions = {}): Promise<Input> {
  const { settings, core, model, windows, pinger } = context;
  const { pointer: kind = 'shared', name = 'agent', waitMs = TURN_MS } = options;
  const own = kind === 'own';
  const connection = await connect(context.env);
  try {
    context.sending(connection);
    const devices = own ? await Devices.open(connection) : undefined;
    if (own && !devices)
      throw new Failure('pointer_unavailable', 'The X server lacks XInput 2, so it has one pointer only');
    const pair = await devices?.addPair(name);
    if (!own && !(await takeTurn(new Progress(waitMs), connection, 'pointer'))) {
      throw new Failure('pointer_unavailable', 'A run or an agent is using the pointer');
    }
    const [sender, xkb] = await Promise.all([Sender.open(connection), Xkb.open(connection)]);
    if (!own) {
      await restorePointer(sender);
      await notePointer(connection, true);
    }
    const keyboard = new Keyboard(sender, xkb, core, pinger, own);
    const pointer = new Pointer(sender, model, pinger, own ? {} : context.sharedPresses);

    const keymap = await core.xkb.keymap();
    const shortcutMask = keymap.maskOf(['alt', 'super']);
    const shortcutKeys = new Set(
      [...keymap.modifierKeys].flatMap(([keycode, mask]) => (mask & shortcutMask ? keycode : [])),
    );
    const ownFocus =
      devices &&
      pair &&
      new OwnFocus({
        own: connection,
        core: core.connection,
        model,
        devices,
        lending: new Lending(devices, pair),
        shortcutKeys,
      });
    const marker = own && settings.REPRISE_MARKER ? new Marker(connection, model, settings, name) : undefined;
    sender.onMove = (to) => marker?.moveTo(to);

    /** Makes a press, with the care that an own pointer needs. */
    async function aim(at: Point, dragging: boolean, modifiers: Modifier[], press: () => Promise<void>) {
      if (!ownFocus) return press();
      await model.sync();
      const window = model.at(at);
      if (
        dragging &&
        window &&
        (!contains(window.box, at) || modifiers.includes('alt') || modifiers.includes('super'))
      ) {
        throw new Failure(
          'pointer_unavailable',
          "A window cannot be moved or resized with an own pointer: the window manager would seize the person's",
        );
      }
      marker?.moveTo(at);
      marker?.pulse();
      await ownFocus.take(window?.id ?? 0, press);
    }

    const closing = new AbortController();
    let queue: Promise<unknown> = Promise.resolve();
    /** Actions run one after another, and closing aborts them. */
    const act = (progress: Progress | undefined, action: (progress: Progress) => Promise<void>) => {
      const result = queue.then(async () => {
        const stop = new AbortController();
        const signals = [closing.signal, ...(progress ? [progress.signal] : [])];
        const abort = () => stop.abort(signals.find((it) => it.aborted)?.reason);
        for (const signal of signals) signal.throwIfAborted();
        for (const signal of signals) signal.addEventListener('abort', abort);
        try {
          await action(new Progress(progress?.remainingMs ?? TURN_MS, stop.signal, progress?.log));
        } finally {
          for (const signal of signals) signal.removeEventListener('abort', abort);
        }
      });
      queue = result.catch(() => {});
      return result;
    };

    async function focus(progress: Progress, id: number) {
      if (ownFocus) {
        // Only the window manager can restore a window, and it gives it the focus too.
        if (model.get(id)?.visible === false) {
          await windows.activate(id);
        }
        for (const patience = progress.within(FOCUS_MS); model.get(id)?.visible === false && !patience.expired; )
          await patience.sleep(2);
        await ownFocus.take(id);
        return windows.raise(id);
      }
      await windows.activate(id);
      const patience = progress.within(FOCUS_MS);
      for (;;) {
        const focused = await model.focusedOn(connection);
        const arrived = focused && (focused.id === id || focused.modal) && model.active()?.id === focused.id;
        // The window manager leaves the focus where it is if it takes an agent's window for the focused one.
        if (focused?.id !== id && model.active()?.id === id) connection.x.SetInputFocus(id, REVERT_TO_PARENT);
        if (arrived || !model.get(id) || patience.expired) return;
        await patience.sleep(2);
      }
    }

    let closed: Promise<void> | undefined;
    async function close() {
      closing.abort(new Failure('cancelled', 'The input was closed'));
      await queue;
      try {
        sender.releaseButtons();
        sender.releaseKeys();
        marker?.close();
        await ownFocus?.close();
        if (pair) await devices?.removePair(pair);
        else await notePointer(connection, false);
        await connection.sync();
      } catch (error) {
        if (connection.open) throw error;
      } finally {
        await connection.close();
      }
    }

    return {
      pointer: kind,
      position: () => pointer.position(),
      focused: () => ownFocus?.focused() ?? model.focusedOn(connection),
      focus: (id) => act(undefined, (progress) => focus(progress, id)),
      move: (to) => act(undefined, () => pointer.move(to)),
      button: (button, down) =>
        act(undefined, async () => {
          const press = () => pointer.button(button, down);
          await (down ? aim(await pointer.position(), true, [], press) : press());
        }),
      click: (outer, at, { button = 'left', count = 1, modifiers = [] } = {}) =>
        act(outer, async (progress) => {
          await pointer.outwaitDoubleClick(progress, at, button);
          await aim(at, false, modifiers, () =>
            keyboard.holding(progress, modifiers, () => pointer.click(at, button, count)),
          );
        }),
      drag: (outer, from, to, { button = 'left', modifiers = [] } = {}) =>
        act(outer, async (progress) => {
          await pointer.outwaitDoubleClick(progress, from, button);
          await aim(from, true, modifiers, () =>
            keyboard.holding(progress, modifiers, () => pointer.drag(progress, from, to, button)),
          );
        }),
      scroll: (at, direction, amount, modifiers = []) =>
        act(undefined, (progress) =>
          keyboard.holding(progress, modifiers, () => pointer.scroll(at, direction, amount)),
        ),
      press: (outer, keys, how) =>
        act(outer, async (progress) => {
          await ownFocus?.take(how.window);
          await keyboard.press(progress, keys, how);
        }),
      type: (outer, text, how) =>
        act(outer, async (progress) => {
          await ownFocus?.take(how.window);
          await keyboard.type(progress, text, how);
        }),
      async landMarker() {
        await marker?.land();
        await connection.sync();
      },
      close: () => (closed ??= close()),
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
