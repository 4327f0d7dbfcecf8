// One pointer and keyboard, on a connection of their own: its end frees every turn that they held.
import type { Modifier, Point } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { Progress } from '../../progress.ts';
import { WorkQueue } from '../../work-queue.ts';
import type { Input, InputOptions } from '../ports/display.ts';
import { type Connection, connect, REVERT_TO_PARENT } from './connection.ts';
import { notePointer, restorePointer } from './journal.ts';
import { Keyboard } from './keyboard.ts';
import { type OwnPair, openPair, type PairContext } from './own-pair.ts';
import type { Pinger } from './ping.ts';
import { Pointer, type Presses } from './pointer.ts';
import { takeTurn } from './turns.ts';
import { Xkb } from './xkb.ts';
import { Sender } from './xtest.ts';

const TURN_MS = 10_000;
const FOCUS_MS = 1000;

/** What the inputs of one display have in common. */
export interface InputContext extends PairContext {
  env: NodeJS.ProcessEnv;
  pinger: Pinger;
  sharedPresses: Presses;
  /** Told of each connection that sends input. */
  sending(connection: Connection): void;
}

export async function openInput(context: InputContext, options: InputOptions = {}): Promise<Input> {
  const { pointer = 'shared', name = 'agent', waitMs = TURN_MS } = options;
  const connection = await connect(context.env);
  let pair: OwnPair | undefined;
  try {
    context.sending(connection);
    if (pointer === 'own') pair = await openPair(connection, context, name);
    else if (!(await takeTurn(new Progress(waitMs), connection, 'pointer'))) {
      throw new Failure('pointer_unavailable', 'A run or an agent is using the pointer');
    }
    const [sender, xkb] = await Promise.all([Sender.open(connection), Xkb.open(connection)]);
    if (!pair) {
      await restorePointer(sender);
      await notePointer(connection, true);
    }
    return inputOf(context, sender, xkb, pair);
  } catch (error) {
    await pair?.close().catch(() => {});
    await connection.close();
    throw error;
  }
}

function inputOf(context: InputContext, sender: Sender, xkb: Xkb, pair: OwnPair | undefined): Input {
  const { core, model, windows, pinger } = context;
  const { connection } = sender;
  const keyboard = new Keyboard(sender, xkb, core, pinger, pair !== undefined);
  const pointer = new Pointer(sender, model, pinger, pair ? {} : context.sharedPresses);
  const actions = new WorkQueue();
  const act = (outer: Progress | undefined, action: (progress: Progress) => Promise<void>) =>
    actions.run(outer ?? new Progress(TURN_MS), action);
  const press = (at: Point, send: () => Promise<void>, dragWith?: Modifier[]) =>
    pair?.press(at, send, dragWith) ?? send();
  sender.onMove = (to) => pair?.marker?.moveTo(to);

  async function activate(patience: Progress, id: number): Promise<void> {
    await windows.activate(id);
    for (;;) {
      const focused = await model.focusedOn(connection);
      const arrived = focused && (focused.id === id || focused.modal) && model.active()?.id === focused.id;
      if (arrived || !model.get(id) || patience.expired) return;
      // The window manager leaves the focus where it is if it takes an agent's window for the focused one.
      if (model.active()?.id === id) connection.x.SetInputFocus(id, REVERT_TO_PARENT);
      await patience.sleep(2);
    }
  }

  let closed: Promise<void> | undefined;
  async function close(): Promise<void> {
    await actions.stop(new Failure('cancelled', 'The input was closed'));
    try {
      sender.releaseButtons();
      sender.releaseKeys();
      await (pair ? pair.close() : notePointer(connection, false));
      await connection.sync();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    } finally {
      await connection.close();
    }
  }

  return {
    pointer: pair ? 'own' : 'shared',
    position: () => pointer.position(),
    focused: () => pair?.focused() ?? model.focusedOn(connection),
    focus: (id) => act(undefined, (progress) => (pair?.bringForward ?? activate)(progress.within(FOCUS_MS), id)),
    move: (to) => act(undefined, () => pointer.move(to)),
    button: (button, down) =>
      act(undefined, async () => {
        const send = () => pointer.button(button, down);
        await (down ? press(await pointer.position(), send, []) : send());
      }),
    click: (outer, at, { button = 'left', count = 1, modifiers = [] } = {}) =>
      act(outer, async (progress) => {
        await pointer.outwaitDoubleClick(progress, at, button);
        await press(at, () => keyboard.holding(progress, modifiers, () => pointer.click(at, button, count)));
      }),
    drag: (outer, from, to, { button = 'left', modifiers = [] } = {}) =>
      act(outer, async (progress) => {
        await pointer.outwaitDoubleClick(progress, from, button);
        await press(
          from,
          () => keyboard.holding(progress, modifiers, () => pointer.drag(progress, from, to, button)),
          modifiers,
        );
      }),
    scroll: (at, direction, amount, modifiers = []) =>
      act(undefined, (progress) => keyboard.holding(progress, modifiers, () => pointer.scroll(at, direction, amount))),
    press: (outer, keys, how) =>
      act(outer, async (progress) => {
        await pair?.giveKeys(how.window);
        await keyboard.press(progress, keys, how);
      }),
    type: (outer, text, how) =>
      act(outer, async (progress) => {
        await pair?.giveKeys(how.window);
        await keyboard.type(progress, text, how);
      }),
    async landMarker() {
      await pair?.marker?.land();
      await connection.sync();
    },
    close: () => (closed ??= close()),
  };
}
