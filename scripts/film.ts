// Films an X screen. The server's pictures lack the pointer, so it is drawn in afterwards, as is a caption above them.
import { connect } from '@reprise/engine/desktop/x11/server/connection';
import sharp from 'sharp';
import { sleep } from '../tests/support/wait.ts';

const FRAME_MS = 60;
const CAPTION_HEIGHT = 40;
const [Z_PIXMAP, ALL_PLANES] = [2, 0xffffffff];

type Size = { width: number; height: number };
type Shot = { at: number; pixels: Buffer; x: number; y: number; caption: string };

function draw({ pixels, x, y, caption }: Shot, { width, height }: Size): Promise<Buffer> {
  const rgb = Buffer.alloc(width * (CAPTION_HEIGHT + height) * 3);
  for (let from = 0, to = width * CAPTION_HEIGHT * 3; from < pixels.length; from += 4, to += 3)
    rgb.writeUIntBE(pixels.readUIntLE(from, 3), to, 3);
  const overlay = `<svg width="${width}" height="${CAPTION_HEIGHT + height}">
    <rect width="100%" height="${CAPTION_HEIGHT}" fill="#f4f1ea"/>
    <text x="14" y="27" font-family="DejaVu Sans" font-size="19" font-weight="bold" fill="#1c2630">${caption}</text>
    <path d="M${x} ${CAPTION_HEIGHT + y}v19l5-4 3 7 3-1-3-7h6z" fill="#fff" stroke="#000"/></svg>`;
  return sharp(rgb, { raw: { width, height: CAPTION_HEIGHT + height, channels: 3 } })
    .composite([{ input: Buffer.from(overlay) }])
    .png()
    .toBuffer();
}

export async function startFilm(env: NodeJS.ProcessEnv, size: Size, firstCaption: string) {
  const connection = await connect(env);
  const { x: server, root } = connection;
  const shots: Shot[] = [];
  let caption = firstCaption;
  let isFilming = true;

  async function shoot() {
    const { data: pixels } = await connection.ask<{ data: Buffer }>((done) =>
      server.GetImage(Z_PIXMAP, root, 0, 0, size.width, size.height, ALL_PLANES, done),
    );
    const { rootX: x, rootY: y } = await connection.ask<{ rootX: number; rootY: number }>((done) =>
      server.QueryPointer(root, done),
    );
    const last = shots.at(-1);
    const isSame = last?.x === x && last.y === y && last.caption === caption && last.pixels.equals(pixels);
    if (!isSame) shots.push({ at: Date.now(), pixels, x, y, caption });
  }

  const filmed = (async () => {
    while (isFilming && connection.open) await Promise.all([shoot(), sleep(FRAME_MS)]);
  })();

  return {
    caption(text: string) {
      caption = text;
    },

    /** The frames as PNG files, and how many milliseconds each one lasted. */
    async stop() {
      isFilming = false;
      await filmed;
      await connection.close();
      const end = Date.now();
      const frames: Buffer[] = [];
      for (const shot of shots) frames.push(await draw(shot, size));
      return { frames, delay: shots.map(({ at }, i) => (shots[i + 1]?.at ?? end) - at) };
    },
  };
}
