import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FrameWriter } from '../../src/record/frame-writer.ts';
import { readFrames } from '../../src/record/frames.ts';
import { ScreenPicture } from '../../src/record/screen-picture.ts';

const SCREEN = { x: 0, y: 0, width: 64, height: 48 };

test('frames that show the same screen share its file, and so does a window that fills it', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'reprise-unit-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const writer = new FrameWriter(dir, () => {});
  for (const shade of [0, 200, 0]) {
    const pixels = { box: SCREEN, data: Buffer.alloc(4 * SCREEN.width * SCREEN.height, shade) };
    writer.add(
      Promise.resolve({ at: new Date().toISOString(), event: { type: 'window' } }),
      ScreenPicture.of(pixels),
      SCREEN,
    );
    await writer.drain();
  }
  const [dark, light, darkAgain] = (await readFrames(dir)).map(({ screenshots }) => screenshots);
  expect(darkAgain).toEqual({ full: dark.full, window: dark.full });
  expect(readdirSync(dir).sort()).toEqual([dark.full, light.full, 'frames.jsonl'].sort());
});
