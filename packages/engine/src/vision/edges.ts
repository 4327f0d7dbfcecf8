// Judges pictures by their edges, which stay where they are when a highlight or a theme changes the colours.
import type { Pixels } from '../pixels.ts';

const STRONG_EDGE = 48;
const WEAK_EDGE = 12;
/** An edge that runs straight for this long is a border, and not a part of a letter or an icon. */
const BORDER_LENGTH = 20;

/** For each pixel, how much it differs from the one to its left. Borders count as 0. */
function edgesOf({ box: { width, height }, data }: Pixels): Uint8Array {
  const edges = new Uint8Array(width * height);
  const apart = (at: number) => Math.abs((data[at] as number) - (data[at - 4] as number));
  for (let x = 1; x < width; x++) {
    for (let y = 0, start = 0; y <= height; y++) {
      const at = y * width + x;
      if (y < height) edges[at] = Math.max(apart(at * 4), apart(at * 4 + 1), apart(at * 4 + 2));
      if (y < height && (edges[at] as number) >= WEAK_EDGE) continue;
      if (y - start >= Math.min(BORDER_LENGTH, height)) for (; start < y; start++) edges[start * width + x] = 0;
      start = y + 1;
    }
  }
  return edges;
}

/** Whether `later` shows what `earlier` does, with at most a highlight added. */
export function isSameDrawing(earlier: Pixels, later: Pixels): boolean {
  const [before, after] = [edgesOf(earlier), edgesOf(later)];
  const shareKept = (from: Uint8Array, to: Uint8Array) => {
    const strong = from.reduce((count, edge) => count + Number(edge >= STRONG_EDGE), 0);
    const kept = from.reduce(
      (count, edge, at) => count + Number(edge >= STRONG_EDGE && (to[at] as number) >= WEAK_EDGE),
      0,
    );
    return strong ? kept / strong : 1;
  };
  return shareKept(before, after) >= 0.92 && shareKept(after, before) >= 0.7;
}
