// The port `Input`. Each input has its own connection, so the server releases its mutexes however it ends.
import type { Modifier, Point } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import { Progress } from '../../../progress.ts';
import { WorkQueue } from '../../../work-queue.ts';
import { LastPress } from '../../pointer-gestures.ts';
import type { Input, InputOptions } from '../../ports/display.ts';
import { Xkb } from '../keymap/xkb.ts';
import { type OwnDevices, type OwnDevicesContext, openOwnDevices } from '../own-pointer/own-devices.ts';
import { type Connection, connect, REVERT_TO_PARENT } from '../server/connection.ts';
import { acquireMutex } from '../server/mutex.ts';
import type { Pinger } from '../windows/ping.ts';
import { Keyboard } from './keyboard.ts';
import { Pointer } from './pointer.ts';
import { markPointerInUse, restorePointer } from './undo.ts';
import { XtestSender } from './xtest.ts';

const DEFAULT_WAIT_MS = 10_000;
const FOCUS_MS = 1000;

/** What the inputs of one display have in common. */
export interface InputContext extends OwnDevicesContext {
  env: NodeJS.ProcessEnv;
  pinger: Pinger;
  sharedLastPress: LastPress;
  /** Told of each connection that sends input. */
  sending(connection: Connection): void;
}

export async function openInput(context: InputContext, options: InputOptions = {}): Promise<Input> {
  const { pointer = 'shared', name = 'agent', waitMs = DEFAULT_WAIT_MS } = options;
  const connection = await connect(context.env);
  let ownDevices: OwnDevices | undefined;
  try {
    context.sending(connection);
    if (pointer === 'own') ownDevices = await openOwnDevices(connection, context, name);
    else if (!(await acquireMutex(new Progress(waitMs), connection, 'pointer'))) {
      throw new Failure('pointer_unavailable', 'A run or an agent is using the pointer');
    }
    const [sender, xkb] = await Promise.all([XtestSender.open(connection), Xkb.open(connection)]);
    if (!ownDevices) {
      await restorePointer(sender);
      await markPointerInUse(connection, true);
    }
    return inputOf(context, sender, xkb, ownDevices);
  } catch (error) {
    await ownDevices?.close().catch(() => {});
    await connection.close();
    throw error;
  }
}

function inputOf(context: InputContext, sender: XtestSender, xkb: Xkb, ownDevices: OwnDevices | undefined): Input {
  const { core, model, windows, pinger } = context;
  const { connection } = sender;
  const keyboard = new Keyboard(sender, xkb, core, pinger, ownDevices !== undefined);
  const pointer = new Pointer(sender, model, pinger, ownDevices ? new LastPress() : context.sharedLastPress);
  const actions = new WorkQueue();
  const act = (outer: Progress | undefined, action: (progress: Progress) => Promise<void>) =>
    actions.run(outer ?? new Progress(DEFAULT_WAIT_MS), action);
  const press = (at: Point, send: () => Promise<void>, dragWith?: Modifier[]) =>
    ownDevices?.press(at, send, dragWith) ?? send();
  sender.onMove = (to) => ownDevices?.marker?.moveTo(to);

  async function activate(deadline: Progress, id: number): Promise<void> {
    await windows.activate(id);
    for (;;) {
      const focused = await model.focusedOn(connection);
      const arrived = focused && (focused.id === id || focused.modal) && model.active()?.id === focused.id;
      if (arrived || !model.get(id) || deadline.expired) return;
      // If the window manager believes that the window is focused, because an agent's keyboard is in it, it does
      // nothing. Then the focus is set directly.
      if (model.active()?.id === id) connection.x.SetInputFocus(id, REVERT_TO_PARENT);
      await deadline.sleep(2);
    }
  }

  let closed: Promise<void> | undefined;
  async function close(): Promise<void> {
    await actions.stop(new Failure('cancelled', 'The input was closed'));
    try {
      sender.releaseButtons();
      sender.releaseKeys();
      await (ownDevices ? ownDevices.close() : markPointerInUse(connection, false));
      await connection.sync();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    } finally {
      await connection.close();
    }
  }

  return {
    pointer: ownDevices ? 'own' : 'shared',
    position: () => pointer.position(),
    focused: () => ownDevices?.focused() ?? model.focusedOn(connection),
    focus: (id) => act(undefined, (progress) => (ownDevices?.bringForward ?? activate)(progress.within(FOCUS_MS), id)),
    move: (to) => act(undefined, () => pointer.move(to)),
    button: (button, down) =>
      act(undefined, async () => {
        const send = () => pointer.button(button, down);
        await (down ? press(await pointer.position(), send, []) : send());
      }),
    click: (outer, at, { button = 'left', count = 1, modifiers = [] } = {}) =>
      act(outer, async (progress) => {
        await pointer.waitOutDoubleClick(progress, at, button);
        await press(at, () => keyboard.withModifiers(progress, modifiers, () => pointer.click(at, button, count)));
      }),
    drag: (outer, from, to, { button = 'left', modifiers = [] } = {}) =>
      act(outer, async (progress) => {
        await pointer.waitOutDoubleClick(progress, from, button);
        await press(
          from,
          () => keyboard.withModifiers(progress, modifiers, () => pointer.drag(progress, from, to, button)),
          modifiers,
        );
      }),
    scroll: (at, direction, amount, modifiers = []) =>
      act(undefined, (progress) =>
        keyboard.withModifiers(progress, modifiers, () => pointer.scroll(at, direction, amount)),
      ),
    press: (outer, keys, how) =>
      act(outer, async (progress) => {
        await ownDevices?.giveKeys(how.window);
        await keyboard.press(progress, keys, how);
      }),
    type: (outer, text, how) =>
      act(outer, async (progress) => {
        await ownDevices?.giveKeys(how.window);
        await keyboard.type(progress, text, how);
      }),
    async landMarker() {
      await ownDevices?.marker?.land();
      await connection.sync();
    },
    close: () => (closed ??= close()),
  };
}
