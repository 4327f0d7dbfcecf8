import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FrameWriter } from '../../src/record/frame-writer.ts';
import { readFrames } from '../../src/record/frames.ts';
import { ScreenPicture } from '../../src/record/screen-picture.ts';
import { readPicture } from '../../src/record/screenshots.ts';
import { decode } from '../../src/vision/images.ts';

const SCREEN = { x: 0, y: 0, width: 64, height: 48 };

const WINDOW = { x: 32, y: 16, width: 100, height: 16 };

/** Black, with the right half in a shade. */
function screenIn(shade: number) {
  const data = Buffer.alloc(4 * SCREEN.width * SCREEN.height).map((_, i) => ((i >> 2) % SCREEN.width < 32 ? 0 : shade));
  return ScreenPicture.of({ box: SCREEN, data: Buffer.from(data) });
}

test("a screen is stored once, and a window's picture is cut from it", async () => {
  const dir = mkdtempSync(join(tmpdir(), 'reprise-unit-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const writer = new FrameWriter(dir, () => {});
  for (const shade of [100, 200, 100]) {
    writer.add(Promise.resolve({ at: new Date().toISOString(), event: { type: 'window' } }), screenIn(shade), WINDOW);
    await writer.drain();
  }
  const [dark, light, darkAgain] = (await readFrames(dir)).map(({ screenshots }) => screenshots);
  expect(darkAgain).toEqual(dark);
  expect(readdirSync(dir).sort()).toEqual([dark.full, light.full, 'frames.jsonl'].sort());
  const { box, data } = await decode(await readPicture(dir, light.window));
  expect(box).toMatchObject({ width: 32, height: 16 });
  expect(data[0]).toBeCloseTo(200, -1);
  await expect(readPicture(dir, light.window.replace('32x16', '99x16'))).rejects.toThrow('extract_area');
});
