import type { Frame } from '@reprise/schema';
import { intersect } from '../geometry.ts';
import type { DesktopState } from './desktop-history.ts';
import type { FrameWriter } from './frame-writer.ts';

/** Each frame shows the screen before its input, so only this picture shows what the last input did to an app with no tree. */
export async function storeLastPicture(
  writer: FrameWriter,
  { active, pixels }: DesktopState,
  frames: Frame[],
  now: Date,
): Promise<void> {
  const window = frames.findLast((it) => it.window?.id === active?.id)?.window;
  const box = active && intersect(active.box, pixels.box);
  if (!box || !window || window.accessible || window.controller) return;
  writer.addAftermath({ at: now.toISOString(), of: window.id, box, image: await writer.image(pixels, box) });
}
