// Reads the words on and beside the targets that no accessibility tree described.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Frame, Target } from '@reprise/schema';
import { contains, pointIn, relativeTo, shift } from '../geometry.ts';
import { describeAt } from '../vision/describe.ts';
import { crop, decode, imageId, toPng } from '../vision/images.ts';
import type { Vision } from '../vision/vision.ts';

/** The frame with such targets described, and their new crops added to `images`. */
export async function readTargets(
  vision: Vision,
  dir: string,
  frame: Frame,
  images: Map<string, Buffer>,
): Promise<Frame> {
  const { event, window, target, drop, screenshots } = frame;
  const unread = (it?: Target): it is Target => it !== undefined && !it.ancestors;
  if (
    !window ||
    !screenshots.full ||
    event.type === 'scroll' ||
    !(unread(target) || unread(drop?.target) || frame.rowUnread)
  )
    return frame;
  const screen = await decode(await readFile(join(dir, screenshots.full)));

  async function read(it: Target, home: NonNullable<Frame['window']>, surface = home.box): Promise<Target> {
    if (!it.box) return it;
    const press = shift(pointIn(it.box, it.point), home.box);
    const { box, ...words } = await describeAt(vision, crop(screen, surface), press, { menu: it.popup });
    const png = await toPng(crop(screen, box));
    images.set(imageId(png), png);
    // An icon is pressed by its caption.
    const aim = contains(box, press) ? press : pointIn(box);
    const point = {
      x: Number(((aim.x + 0.5 - box.x) / box.width).toFixed(4)),
      y: Number(((aim.y + 0.5 - box.y) / box.height).toFixed(4)),
    };
    return { ...words, popup: it.popup, image: imageId(png), box: relativeTo(box, home.box), point };
  }

  if (frame.rowUnread && target?.ancestors)
    return { ...frame, target: { ...target, near: (await read(target, window)).near } };
  return {
    ...frame,
    target: unread(target) ? await read(target, window, frame.popup) : target,
    drop:
      drop && unread(drop.target) && !drop.target.popup
        ? { ...drop, target: await read(drop.target, drop.window ?? window) }
        : drop,
  };
}
