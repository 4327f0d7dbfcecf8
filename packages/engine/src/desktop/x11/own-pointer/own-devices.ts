// Gives an agent its own pointer and keyboard, together with the workarounds that let them work beside the person's.
import type { Modifier, Point } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import { contains } from '../../../geometry.ts';
import { Progress } from '../../../progress.ts';
import type { Windows } from '../../ports/display.ts';
import type { DesktopSettings } from '../../settings.ts';
import type { CoreKeyboard } from '../input/undo.ts';
import { Marker } from '../marker/marker.ts';
import type { Connection } from '../server/connection.ts';
import { Devices } from '../server/devices.ts';
import type { WindowModel } from '../windows/window-model.ts';
import { GrabAssignment } from './grab-assignment.ts';
import { KeyRelay } from './key-relay.ts';
import { OwnFocus } from './own-focus.ts';

const CATCH_UP_MS = 1000;
/**
 * An app crashes if it first hears of a pair that is already gone. Apps without a window cannot be pinged, so a pair
 * lives at least this long.
 */
const SHORTEST_LIFE_MS = 200;

export type OwnDevices = Awaited<ReturnType<typeof openOwnDevices>>;

export interface OwnDevicesContext {
  settings: DesktopSettings;
  core: CoreKeyboard;
  model: WindowModel;
  windows: Windows;
}

/** From here on, all of the connection's input goes through the pair. */
export async function openOwnDevices(
  own: Connection,
  { settings, core, model, windows }: OwnDevicesContext,
  name: string,
) {
  const [devices, keymap] = await Promise.all([Devices.open(own), core.xkb.keymap()]);
  if (!devices) throw new Failure('pointer_unavailable', 'The X server lacks XInput 2, so it has one pointer only');
  const relay = new KeyRelay(own, devices, model);
  void own.lost.then(() => relay.close());
  await relay.ready();
  const pair = await devices.addPair(name);
  const minimumLife = new Progress(SHORTEST_LIFE_MS);
  relay.keyboard = pair.attachment;
  const shortcutMask = keymap.maskOf(['alt', 'super']);
  const shortcutKeys = new Set([...keymap.modifierKeys].flatMap(([key, mask]) => (mask & shortcutMask ? key : [])));
  const grabAssignment = new GrabAssignment(devices, pair);
  const focus = new OwnFocus({ own, core: core.connection, model, devices, grabAssignment, shortcutKeys });
  const marker = settings.REPRISE_MARKER ? new Marker(own, model, settings, name) : undefined;

  async function giveKeys(id: number): Promise<void> {
    await focus.take(id);
    await relay.ready();
  }

  /**
   * Waits until apps have handled their focus events. A GTK window that gets the focus queries every pointer, and its
   * app crashes if one was removed in the meantime.
   */
  async function appsCaughtUp(): Promise<void> {
    await minimumLife.sleep(SHORTEST_LIFE_MS);
    const deadline = new Progress(CATCH_UP_MS);
    let [calmRounds, last] = [0, ''];
    while (calmRounds < 2 && !deadline.expired) {
      await Promise.all(model.all().map(({ id }) => model.answersPings(id) && windows.ping(deadline, id)));
      const now = [(await model.focusedOn(core.connection))?.id, model.active()?.id, model.all().length].join();
      calmRounds = now === last ? calmRounds + 1 : 0;
      last = now;
    }
  }

  return {
    marker,
    giveKeys,
    focused: () => focus.focused(),

    async bringForward(deadline: Progress, id: number): Promise<void> {
      const hidden = () => model.get(id)?.visible === false;
      // Only the window manager can restore a window. The focus that it gives the window is then handed back.
      if (hidden()) await windows.activate(id);
      while (hidden() && !deadline.expired) await deadline.sleep(2);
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
