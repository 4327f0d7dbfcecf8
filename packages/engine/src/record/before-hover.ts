// The screen as it was before the pointer reached a control. A replay looks for the control without its highlight.
import type { Box, Frame, Point } from '@reprise/schema';
import type { InputEvent } from '../desktop/ports/display.ts';
import { contains, distance, grow, intersect, sameBox } from '../geometry.ts';
import { isSameDrawing } from '../vision/edges.ts';
import type { FrameWriter } from './frame-writer.ts';
import type { ScreenPicture } from './screen-picture.ts';

/** Each picture may differ in the whole screen, so only a few are kept, and only after the pointer has gone some way. */
const MOST_PICTURES = 3;
const LEAST_TRAVEL = 40;

/** The screen while the pointer was somewhere else. */
export interface EarlierPicture {
  pointer?: Point;
  pixels: ScreenPicture;
}

/** Keeps pictures from the pointer's way since the last press or key. */
export class Approach {
  pictures: EarlierPicture[] = [];
  #pointer?: Point;
  #outdated = false;

  heard(event: InputEvent, screen: () => ScreenPicture): void {
    if (this.#outdated) this.pictures = [];
    this.#outdated = event.type !== 'motion' && !(event.type === 'button' && event.down);
    const last = this.pictures.at(-1);
    if (event.type === 'motion' && (!last?.pointer || distance(last.pointer, event.point) > LEAST_TRAVEL))
      this.pictures = [...this.pictures, { pointer: this.#pointer, pixels: screen() }].slice(-MOST_PICTURES);
    this.#pointer = event.point;
  }
}

interface AtPress {
  pixels: ScreenPicture;
  approach: EarlierPicture[];
}

/** The latest picture with the pointer outside `box` and the same things drawn in `compared`; else that of the press. */
export function beforeHover({ pixels, approach }: AtPress, box: Box, compared = box): ScreenPicture {
  const earlier = approach.findLast(({ pointer }) => !pointer || !contains(grow(box, 4), pointer))?.pixels;
  const comparable = earlier && earlier !== pixels && sameBox(earlier.box, pixels.box);
  return comparable && isSameDrawing(earlier.crop(compared), pixels.crop(compared)) ? earlier : pixels;
}

/** Stores the window or popup for the analysis to read. A frame's screenshots are lossy, and a busy machine skips them. */
export async function storeSurface(
  writer: FrameWriter,
  state: AtPress,
  surface: Box,
  pressed: Box,
): Promise<Frame['surface']> {
  const box = intersect(surface, state.pixels.box);
  if (!box) return undefined;
  const earlier = beforeHover(state, pressed, { ...pressed, x: box.x, width: box.width });
  const differs = earlier !== state.pixels && !earlier.crop(pressed).data.equals(state.pixels.crop(pressed).data);
  const [image, imageBeforeHover] = await Promise.all([
    writer.image(state.pixels, box),
    differs ? writer.image(earlier, box) : undefined,
  ]);
  return { box, image, imageBeforeHover };
}
