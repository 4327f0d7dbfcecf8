// The sign of a recording. It is a marker, so captures leave it out and clicks pass through it.
import type { Box } from '@reprise/schema';
import { messageOf } from '../../../failure.ts';
import type { Sign, SignWords } from '../../ports/display.ts';
import type { Keymap } from '../keymap/keymap.ts';
import { connect } from '../server/connection.ts';
import type { WindowModel } from '../windows/window-model.ts';
import { grabKeys } from './hotkeys.ts';
import { Overlay } from './overlay.ts';
import { drawSign, SIGN_SIZE } from './sign-image.ts';

/** It stays clear of a panel at the bottom of the screen. */
const MARGIN = { right: 16, bottom: 56 };

interface SignRequest {
  env: NodeJS.ProcessEnv;
  model: WindowModel;
  keymap: Keymap;
  monitor: Box;
  hotkeys: string[];
}

/** The sign stays under open menus, since it would hide their items from the person who is choosing one. */
function lowestOpenMenu(model: WindowModel): number | undefined {
  const shown = model.all().filter(({ visible, kind }) => visible && kind !== 'tooltip');
  const firstOther = shown.findIndex(({ kind }) => kind !== 'popup');
  return (firstOther < 0 ? shown : shown.slice(0, firstOther)).at(-1)?.id;
}

/** It has a connection of its own, with which the server takes away its window and its hotkeys, also after a crash. */
export async function showSign({ env, model, keymap, monitor, hotkeys }: SignRequest): Promise<Sign> {
  const connection = await connect(env);
  const at = {
    x: monitor.x + Math.max(0, monitor.width - SIGN_SIZE.width - MARGIN.right),
    y: monitor.y + monitor.height - SIGN_SIZE.height - MARGIN.bottom,
  };
  try {
    const [overlay, takenKeys] = await Promise.all([Overlay.open(connection), grabKeys(connection, keymap, hotkeys)]);
    await overlay?.load({ ...SIGN_SIZE, frames: [await drawSign({ title: 'Starting', detail: '', isLive: false })] });
    overlay?.show(0, at);
    // Only a marker that the model knows is left out of captures.
    await connection.sync();
    await model.sync();
    const stopRaising = model.onChange(() => overlay?.raise(lowestOpenMenu(model)));

    let latest: SignWords | undefined;
    let drawing = Promise.resolve();
    async function draw(words: SignWords): Promise<void> {
      const rgba = words === latest && (await drawSign(words));
      if (rgba && connection.open) overlay?.repaint(rgba);
    }
    return {
      takenKeys,
      say(words) {
        latest = words;
        drawing = drawing
          .then(() => draw(words))
          .catch((error: unknown) => process.emitWarning(`The sign cannot be drawn: ${messageOf(error)}`));
      },
      async pointer() {
        const { rootX, rootY } = await connection.ask<{ rootX: number; rootY: number; keyMask: number }>((done) =>
          connection.x.QueryPointer(connection.root, done),
        );
        return { x: rootX, y: rootY };
      },
      async close() {
        stopRaising();
        await connection.close();
      },
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
