// An agent's pointer and keyboard, with all that lets them work beside the person's.
import type { Modifier, Point } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { contains } from '../../geometry.ts';
import { Progress } from '../../progress.ts';
import { Marker } from '../marker/marker.ts';
import type { Windows } from '../ports/display.ts';
import type { DesktopSettings } from '../settings.ts';
import type { Connection } from './connection.ts';
import { Devices } from './devices.ts';
import type { CoreKeyboard } from './journal.ts';
import { KeyRelay } from './key-relay.ts';
import { Lending } from './lending.ts';
import type { WindowModel } from './model.ts';
import { OwnFocus } from './own-focus.ts';

const CATCH_UP_MS = 1000;
/** Apps without a window cannot be pinged, and must have heard of a pair before it goes. */
const SHORTEST_LIFE_MS = 200;

export type OwnPair = Awaited<ReturnType<typeof openPair>>;

export interface PairContext {
  settings: DesktopSettings;
  core: CoreKeyboard;
  model: WindowModel;
  windows: Windows;
}

/** From here on, all of the connection's input goes through the pair. */
export async function openPair(own: Connection, { settings, core, model, windows }: PairContext, name: string) {
  const [devices, keymap] = await Promise.all([Devices.open(own), core.xkb.keymap()]);
  if (!devices) throw new Failure('pointer_unavailable', 'The X server lacks XInput 2, so it has one pointer only');
  const relay = new KeyRelay(own, devices, model);
  void own.lost.then(() => relay.close());
  await relay.ready();
  const pair = await devices.addPair(name);
  const youth = new Progress(SHORTEST_LIFE_MS);
  relay.keyboard = pair.attachment;
  const shortcutMask = keymap.maskOf(['alt', 'super']);
  const shortcutKeys = new Set([...keymap.modifierKeys].flatMap(([key, mask]) => (mask & shortcutMask ? key : [])));
  const lending = new Lending(devices, pair);
  const focus = new OwnFocus({ own, core: core.connection, model, devices, lending, shortcutKeys });
  const marker = settings.REPRISE_MARKER ? new Marker(own, model, settings, name) : undefined;

  async function giveKeys(id: number): Promise<void> {
    await focus.take(id);
    await relay.ready();
  }

  /** A GTK window that gets the focus asks where each pointer is, and its app dies if one has gone meanwhile. */
  async function appsCaughtUp(): Promise<void> {
    await youth.sleep(SHORTEST_LIFE_MS);
    const patience = new Progress(CATCH_UP_MS);
    let [calmRounds, last] = [0, ''];
    while (calmRounds < 2 && !patience.expired) {
      await Promise.all(model.all().map(({ id }) => model.answersPings(id) && windows.ping(patience, id)));
      const now = [(await model.focusedOn(core.connection))?.id, model.active()?.id, model.all().length].join();
      calmRounds = now === last ? calmRounds + 1 : 0;
      last = now;
    }
  }

  return {
    marker,
    giveKeys,
    focused: () => focus.focused(),

    async bringForward(patience: Progress, id: number): Promise<void> {
      const hidden = () => model.get(id)?.visible === false;
      // Only the window manager can restore a window. The focus that it gives the window is then handed back.
      if (hidden()) await windows.activate(id);
      while (hidden() && !patience.expired) await patience.sleep(2);
      await giveKeys(id);
      await windows.raise(id);
    },

    /** `dragWith` is given for a press that is held. */
    async press(at: Point, send: () => Promise<void>, dragWith?: Modifier[]): Promise<void> {
      await model.sync();
      const window = model.at(at);
      if (dragWith && window && (!contains(window.box, at) || dragWith.some((it) => it === 'alt' || it === 'super'))) {
        const why = "the window manager would seize the person's";
        throw new Failure('pointer_unavailable', `A window cannot be moved or resized with an own pointer: ${why}`);
      }
      marker?.moveTo(at);
      marker?.pulse();
      await focus.take(window?.id ?? 0, send);
    },

    async close(): Promise<void> {
      marker?.close();
      await focus.close(async () => {
        await appsCaughtUp();
        await devices.removePair(pair);
      });
    },
  };
}
