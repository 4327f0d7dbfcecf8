import type { Display } from '../ports/display.ts';
import { readDesktopSettings } from '../settings.ts';
import { countCopies } from './clipboard.ts';
import { clockOffset } from './clock.ts';
import { type Connection, connect } from './connection.ts';
import { Damage } from './damage.ts';
import { type InputContext, openInput } from './input.ts';
import { InputMethod } from './input-method.ts';
import { WindowModel } from './model.ts';
import { Pinger } from './ping.ts';
import { Savers } from './savers.ts';
import { createScreen } from './screen.ts';
import { isRecorded, watchInput } from './watch.ts';
import { createWindows } from './windows.ts';
import { Xkb } from './xkb.ts';

/** Connects to the X server that `env` names. Rejects with `desktop_unavailable`, and the cause. */
export async function openDisplay(env: NodeJS.ProcessEnv): Promise<Display> {
  const connection = await connect(env);
  try {
    return await displayOn(connection, env);
  } catch (error) {
    await connection.close();
    throw error;
  }
}

async function displayOn(connection: Connection, env: NodeJS.ProcessEnv): Promise<Display> {
  const settings = readDesktopSettings(env);
  const [model, xkb] = await Promise.all([WindowModel.open(connection), Xkb.open(connection)]);
  const damage = await Damage.open(connection, model);
  const pinger = new Pinger(connection, model, damage);
  const windows = createWindows(connection, model, pinger);
  const inputMethod = new InputMethod(env, settings);
  const savers = new Savers(env.DBUS_SESSION_BUS_ADDRESS);
  const senders = new Set<Connection>();
  const ignoreLists = new Set<number[]>();
  const context: InputContext = {
    env,
    settings,
    core: { connection, xkb, inputMethod },
    model,
    windows,
    pinger,
    sharedPresses: {},
    sending(sender) {
      senders.add(sender);
      for (const ignored of ignoreLists) ignored.push(sender.setup.resource_base);
      void sender.lost.then(() => senders.delete(sender));
    },
  };

  /** The inputs and watches that are open, which end with the display. */
  const parts = new Set<{ close(): Promise<void> }>();
  function adopt<Part extends { close(): Promise<void> }>(part: Part, closed = () => {}): Part {
    const close = async () => {
      await part.close();
      parts.delete(adopted);
      closed();
    };
    const adopted = { ...part, close };
    parts.add(adopted);
    return adopted;
  }
  const closeParts = async () => {
    await Promise.allSettled([...parts].map((part) => part.close()));
    inputMethod.close();
    await savers.close();
  };
  void connection.lost.then(closeParts);

  return {
    capabilities: { ownPointer: true },
    windows,
    screen: createScreen(connection, model, damage, savers),
    lost: connection.lost,
    copies: await countCopies(connection),
    clockOffset: () => clockOffset(connection),
    rootProperty: async (name) => (await connection.text(connection.root, name))?.replace(/\0+$/, ''),

    async setRootProperty(name, value) {
      await connection.setText(connection.root, name, value);
      await connection.sync();
    },

    async openInput(options) {
      await connection.sync();
      return adopt(await openInput(context, options));
    },

    async watchInput(listener, { from = 'anyone' } = {}) {
      await connection.sync();
      const ignored = [...senders].map((sender) => sender.setup.resource_base);
      ignoreLists.add(ignored);
      return adopt(await watchInput(env, listener, { from, ignored }), () => ignoreLists.delete(ignored));
    },

    recorded: () => isRecorded(connection),

    async close() {
      await closeParts();
      await connection.close();
    },
  };
}
