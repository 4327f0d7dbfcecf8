// On Wayland an app is not told where its window is, and each toolkit counts from another corner. The size that the app
// gives for its window tells which.
import type { Box } from '@reprise/schema';
import type { WindowInfo } from './ports/display.ts';

type Size = Pick<Box, 'width' | 'height'>;

const SIZE_TOLERANCE = 2;
/** In the app's own pixels. */
const MAX_DECORATION = { border: 12, titleBar: 80 };

export const hasSize = (box: Box, { width, height }: Size, scale: number): boolean =>
  Math.max(Math.abs(box.width - width * scale), Math.abs(box.height - height * scale)) <= SIZE_TOLERANCE;

/**
 * Where the area lies that an app reports with this size. GTK 3 and Chromium include the shadows, GTK 4 does not, and
 * Qt also leaves out the title bar and border. It is `undefined` if none of these fits, because a guess would put each
 * click on a neighbour.
 */
export function reportedArea(
  size: Size,
  { frame, surface = frame }: WindowInfo,
  leavesOutDecoration = false,
): Box | undefined {
  // A desktop that does not scale its monitors' layout has a whole number of screen pixels for each of the app's.
  const scale = Math.max(1, Math.round(frame.width / size.width));
  const exact = [surface, frame].find((box) => hasSize(box, size, scale));
  if (exact || !leavesOutDecoration) return exact;
  const border = (frame.width - size.width * scale) / 2;
  const titleBar = frame.height - size.height * scale - border;
  if (border < 0 || border > MAX_DECORATION.border * scale) return undefined;
  if (titleBar < 0 || titleBar > MAX_DECORATION.titleBar * scale) return undefined;
  return { x: frame.x + border, y: frame.y + titleBar, width: size.width * scale, height: size.height * scale };
}
