import { type Connection, ignoreXError } from '../server/connection.ts';
import type { WindowModel } from '../windows/window-model.ts';

const ROWS = 8;
const COLUMN_STEP = 16;

/** Some pixels of the wallpaper, four bytes each. Call it while an overlay is open, so that covered parts can be read. */
export async function sampleWallpaper(connection: Connection, model: WindowModel): Promise<Buffer> {
  const { root, x } = connection;
  const desktop = model.all().find((it) => it.kind === 'desktop' && it.visible);
  const [pixmap] = await connection.numbers(root, '_XROOTPMAP_ID');
  const source = desktop?.id ?? pixmap ?? root;
  const { width, height } = desktop?.box ?? model.screenBox;
  const rows = Array.from({ length: ROWS }, async (_, row) => {
    const y = Math.floor(((row + 0.5) * height) / ROWS);
    const image = await connection
      .ask<{ data: Buffer }>((done) => x.GetImage(2, source, 0, y, width, 1, 0xffffffff, done))
      .catch(ignoreXError);
    if (image?.data.length !== 4 * width) return [];
    const columns = Array.from({ length: Math.floor(width / COLUMN_STEP) }, (_, i) => i * COLUMN_STEP);
    return columns
      .filter((column) => source !== root || !model.at({ x: column, y }))
      .map((column) => image.data.subarray(4 * column, 4 * column + 4));
  });
  return Buffer.concat((await Promise.all(rows)).flat());
}
