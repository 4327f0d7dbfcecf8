// Pictures of windows, drawn without a display, and the means to record and find targets in them.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Point } from '@reprise/schema';
import { PixelReader } from '../../src/analyze/read-pixels.ts';
import { locate } from '../../src/locate/chain.ts';
import { coordinateLocator } from '../../src/locate/coordinate/locator.ts';
import { imageLocator } from '../../src/locate/image/locator.ts';
import { ocrLocator } from '../../src/locate/ocr/locator.ts';
import type { Pixels } from '../../src/pixels.ts';
import { Progress } from '../../src/progress.ts';
import { crop, decode, loadSharp, toJpeg, toPng } from '../../src/vision/images.ts';
import { findLayout } from '../../src/vision/layout.ts';
import { findMatches } from '../../src/vision/match.ts';
import { createVision } from '../../src/vision/vision.ts';

export const WINDOW = { x: 0, y: 0, width: 560, height: 360 };

/** The vision thread needs a build, so its work is done in this one. */
export const vision = Object.assign(createVision(), {
  layout: async (pixels: Pixels) => findLayout(pixels),
  match: findMatches,
});

export const LOCATORS = { ocr: ocrLocator(vision), image: imageLocator(vision), coordinate: coordinateLocator(vision) };

/** `y` is the baseline. */
export const words = (x: number, y: number, text: string) =>
  `<text x="${x}" y="${y}" font-family="DejaVu Sans" font-size="14">${text}</text>`;

export const patch = (x: number, y: number, width: number, height: number, colour = 'white') =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${colour}"/>`;

export const frame = (x: number, y: number, width: number, height: number) =>
  patch(x, y, width, height, '#777') + patch(x + 1, y + 1, width - 2, height - 2);

export async function draw(...parts: (string | string[])[]): Promise<Pixels> {
  const { width, height } = WINDOW;
  const svg = `<svg width="${width}" height="${height}">${patch(0, 0, width, height, '#e4e4e4')}${parts.flat().join('')}</svg>`;
  return decode(await (await loadSharp())(Buffer.from(svg)).png().toBuffer());
}

/** What the recorder keeps of a press that no tree described. */
export async function rawPatch(pixels: Pixels, { x, y }: Point) {
  const box = { x: x - 60, y: y - 20, width: 120, height: 40 };
  return { target: { box, point: { x: 0.5, y: 0.5 } }, image: await toPng(crop(pixels, box)) };
}

/** The target that the analysis makes of a press. With `lossy`, the recording has only a screenshot. `readLate` is what a tree said after the press. */
export async function record(
  pixels: Pixels,
  point: Point,
  {
    drop = false,
    typing = false,
    lossy = false,
    values = [] as string[],
    readLate = undefined,
    menuBeforeHover = undefined as Pixels,
  } = {},
) {
  const dir = await mkdtemp(join(tmpdir(), 'reprise-drawing-'));
  try {
    await writeFile(join(dir, 'surface.png'), await toPng(pixels));
    await writeFile(join(dir, 'full.jpg'), await toJpeg(pixels, { quality: 90 }));
    if (menuBeforeHover) await writeFile(join(dir, 'plain.png'), await toPng(menuBeforeHover));
    const { target } = await rawPatch(pixels, point);
    const window = { id: 1, class: 'App', box: WINDOW };
    const pictures = lossy
      ? { screenshots: { full: 'full.jpg' } }
      : { screenshots: {}, surface: { box: WINDOW, image: 'surface', imageBeforeHover: menuBeforeHover && 'plain' } };
    const press = drop
      ? { event: { type: 'drag', point }, drop: { target } }
      : {
          event: { type: 'click', point, button: 'left', count: 1, modifiers: [] },
          target: { ...target, ...readLate, popup: menuBeforeHover && true },
          readLate: readLate && true,
        };
    const keys = typing ? [{ window, event: { type: 'text', text: 'hello' } }] : [];
    const reader = new PixelReader(vision, dir, values);
    const [read] = await reader.read([{ window, ...pictures, ...press }, ...keys]);
    const described = drop ? read.drop.target : read.target;
    return { target: described, image: reader.crops.get(described.image) };
  } finally {
    await rm(dir, { recursive: true });
  }
}

export function look(pixels: Pixels, sought, locators = Object.values(LOCATORS)) {
  const desktop = { display: { screen: { capture: async (box) => crop(pixels, box) } } };
  const window = { class: 'App', box: WINDOW };
  const search = { desktop, window, popups: [], description: '', retargeted: false, confidence: 0.85 };
  return locate(new Progress(60_000), locators, { ...search, ...sought });
}
