import type { Box } from '@reprise/schema';
import { intersect, relativeTo, union } from '../../../geometry.ts';
import { observe } from '../../../observation.ts';
import type { Pixels } from '../../../pixels.ts';
import { roundOutward } from '../../../vision/images.ts';
import type { Screen } from '../../ports/display.ts';
import { type Connection, ignoreXError, pack } from '../server/connection.ts';
import type { WindowModel } from '../windows/window-model.ts';
import type { Damage } from './damage.ts';
import { lockWindowName } from './lock-window.ts';
import { PixelReader } from './pixel-reader.ts';
import type { ScreenSavers } from './screen-savers.ts';
import { nudgePointer } from './wake.ts';

const RANDR_GET_MONITORS = 42;

const offsetIn = ({ box }: Pixels, x: number, y: number) => 4 * ((y - box.y) * box.width + x - box.x);

export function createScreen(
  connection: Connection,
  model: WindowModel,
  damage: Damage,
  screenSavers: ScreenSavers,
): Screen {
  const reader = new PixelReader(connection);

  async function monitors(): Promise<Box[]> {
    const randr = await connection.extension('RANDR');
    const reply =
      randr &&
      (await connection
        .request(randr.majorOpcode, RANDR_GET_MONITORS, pack('ll', connection.root, 1))
        .catch(ignoreXError));
    const boxes: Box[] = [];
    for (let at = 24; reply && at < reply.data.length; at += 24 + 4 * reply.data.readUInt16LE(at + 6)) {
      const { data } = reply;
      const [x, y] = [data.readInt16LE(at + 8), data.readInt16LE(at + 10)];
      boxes.push({ x, y, width: data.readUInt16LE(at + 12), height: data.readUInt16LE(at + 14) });
    }
    return boxes.length ? boxes : [model.screenBox];
  }

  /**
   * Replaces the marker with what lies under it. While there is a marker the server keeps each window's pixels, so
   * those can be read.
   */
  async function eraseMarker(pixels: Pixels, marker: Box): Promise<void> {
    const hole = intersect(marker, pixels.box);
    if (!hole) return;
    const patches = await Promise.all(
      model.layers().map(async (layer) => {
        const box = intersect(layer.box, hole);
        const data = box && (await reader.read(layer.id, relativeTo(box, layer.box)).catch(ignoreXError));
        return box && data && { box, data };
      }),
    );
    // The server keeps no pixels for the root itself. Its colour is taken from a corner of the marker, which is
    // transparent.
    const corner = offsetIn(pixels, hole.x + hole.width - 1, hole.y);
    const background = Buffer.from(pixels.data.subarray(corner, corner + 4));
    for (let y = hole.y; y < hole.y + hole.height; y++) {
      pixels.data.fill(background, offsetIn(pixels, hole.x, y), offsetIn(pixels, hole.x + hole.width, y));
    }
    for (const patch of patches.reverse()) {
      for (let row = 0; patch && row < patch.box.height; row++) {
        const stride = 4 * patch.box.width;
        patch.data.copy(
          pixels.data,
          offsetIn(pixels, patch.box.x, patch.box.y + row),
          row * stride,
          (row + 1) * stride,
        );
      }
    }
  }

  async function read(wanted: Box | undefined, markers: boolean): Promise<Pixels> {
    const box = wanted ? intersect(roundOutward(wanted), model.screenBox) : model.screenBox;
    if (!box) return { box: { x: 0, y: 0, width: 0, height: 0 }, data: Buffer.alloc(0) };
    const before = model.markers();
    const pixels = { box, data: await reader.read(connection.root, box) };
    if (markers || !(before.length || model.markers().length)) return pixels;
    const after = model.markers();
    await model.sync();
    // A moving marker was somewhere between its box before the capture and its box after it.
    const places =
      before.length === after.length ? after.map((it, i) => union(it, before[i] ?? it)) : [...before, ...after];
    for (const place of places) await eraseMarker(pixels, place);
    return pixels;
  }

  return {
    box: () => model.screenBox,
    monitors,
    capture: (box, { markers = false } = {}) =>
      read(box, markers).catch(async (error) => {
        ignoreXError(error);
        // An X error here means that the screen changed its size, and the box now lies outside it.
        await model.sync();
        return read(box, markers);
      }),
    onDamage: (listener) => damage.on(listener),
    lockedBy: () =>
      observe(
        Promise.all([
          lockWindowName(connection, model, monitors),
          screenSavers.locking(() => nudgePointer(connection)),
        ]).then((names) => names.find(Boolean)),
      ),
  };
}
