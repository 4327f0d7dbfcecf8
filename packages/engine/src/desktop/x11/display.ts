import { keysMean } from '@reprise/schema';
import type { AdvertisedBus } from '../atspi/accessibility.ts';
import { LastPress } from '../pointer-gestures.ts';
import type { Display, InputEvent, InputWatch } from '../ports/display.ts';
import { readDesktopSettings } from '../settings.ts';
import { countCopies } from './capture/clipboard.ts';
import type { WatchOptions } from './capture/watch.ts';
import { isRecorded, watchInput } from './capture/watch.ts';
import { IbusBypass } from './ibus/bypass.ts';
import { type InputContext, openInput } from './input/input.ts';
import { Xkb } from './keymap/xkb.ts';
import { showSign } from './marker/sign.ts';
import { Damage } from './screen/damage.ts';
import { createScreen } from './screen/screen.ts';
import { ScreenSavers } from './screen/screen-savers.ts';
import { clockOffset } from './server/clock-offset.ts';
import { type Connection, connect } from './server/connection.ts';
import { Pinger } from './windows/ping.ts';
import { WindowModel } from './windows/window-model.ts';
import { createWindows } from './windows/windows.ts';

const ACCESSIBILITY_BUS = 'AT_SPI_BUS';

export interface X11Display extends Display {
  readonly accessibilityBus: AdvertisedBus;
}

/** Connects to the X server that `env` names. Rejects with `desktop_unavailable`, and the cause. */
export async function openDisplay(env: NodeJS.ProcessEnv): Promise<X11Display> {
  const connection = await connect(env);
  try {
    return await displayOn(connection, env);
  } catch (error) {
    await connection.close();
    throw error;
  }
}

async function displayOn(connection: Connection, env: NodeJS.ProcessEnv): Promise<X11Display> {
  const settings = readDesktopSettings(env);
  const [model, xkb] = await Promise.all([WindowModel.open(connection), Xkb.open(connection)]);
  const damage = await Damage.open(connection, model);
  const pinger = new Pinger(connection, model, damage);
  const windows = createWindows(connection, model, pinger);
  const ibusBypass = new IbusBypass(env, settings);
  const screenSavers = new ScreenSavers(env);
  const senders = new Set<Connection>();
  const ignoreLists = new Set<number[]>();
  const context: InputContext = {
    env,
    settings,
    core: { connection, xkb, ibusBypass },
    model,
    windows,
    pinger,
    sharedLastPress: new LastPress(),
    sending(sender) {
      senders.add(sender);
      for (const ignored of ignoreLists) ignored.push(sender.setup.resource_base);
      void sender.lost.then(() => senders.delete(sender));
    },
  };

  /** The inputs and watches that are open, which end with the display. */
  const openParts = new Set<{ close(): Promise<void> }>();
  function closeWithDisplay<Part extends { close(): Promise<void> }>(part: Part, closed = () => {}): Part {
    const close = async () => {
      await part.close();
      openParts.delete(tracked);
      closed();
    };
    const tracked = { ...part, close };
    openParts.add(tracked);
    return tracked;
  }
  const closeParts = async () => {
    await Promise.allSettled([...openParts].map((part) => part.close()));
    ibusBypass.close();
    await screenSavers.close();
  };
  void connection.lost.then(closeParts);

  async function watch(listener: (event: InputEvent) => void, from: WatchOptions['from']): Promise<InputWatch> {
    await connection.sync();
    const ignored = [...senders].map((sender) => sender.setup.resource_base);
    ignoreLists.add(ignored);
    return closeWithDisplay(await watchInput(env, listener, { from, ignored }), () => ignoreLists.delete(ignored));
  }

  const screen = createScreen(connection, model, damage, screenSavers);
  return {
    capabilities: { ownPointer: true },
    windows,
    screen,
    lost: connection.lost,
    copies: await countCopies(connection),
    clockOffset: () => clockOffset(connection),

    accessibilityBus: {
      read: async () => (await connection.text(connection.root, ACCESSIBILITY_BUS))?.replace(/\0+$/, ''),
      async write(address) {
        await connection.setText(connection.root, ACCESSIBILITY_BUS, address);
        await connection.sync();
      },
    },

    async openInput(options) {
      await connection.sync();
      return closeWithDisplay(await openInput(context, options));
    },

    watchInput: (listener, { from = 'anyone' } = {}) => watch(listener, from),

    watchPerson: (listener) =>
      watch((event) => {
        if (event.type === 'button' ? event.down : event.type !== 'motion')
          listener({ stopKey: event.type === 'key' && keysMean(event.keys, 'stopsRun') });
      }, 'person'),

    async showSign(hotkeys) {
      const [keymap, [monitor = screen.box()]] = await Promise.all([xkb.keymap(), screen.monitors()]);
      return closeWithDisplay(await showSign({ env, model, keymap, monitor, hotkeys }));
    },

    recorded: () => isRecorded(connection),

    async close() {
      await closeParts();
      await connection.close();
    },
  };
}
