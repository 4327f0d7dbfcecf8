// Knows an icon by where its edges lie. A theme may recolour some of its parts and add a shadow, which spoils a correlation.

import { grow } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { crop } from './images.ts';
import { greenAt, range } from './ink.ts';

const LARGEST_ICON = 64;
/** A picture up to this size is as tight as its icon. A larger one has a frame, which belongs to the theme. */
const TIGHT_SIZE = 24;
const FRAME_WIDTH = 6;
/** A button's gradient has smaller steps than the first, and the second can be seen. */
const FAINT_EDGE = 3;
const CLEAR_EDGE = 12;
/** A shadow has less than this share of the icon's own contrast. */
const STRONG_SHARE = 0.4;
const LEAST_SHARED = 0.75;
/** A bar or a plain square has fewer edges than this. */
const LEAST_EDGES = 60;
/** In the same theme, an icon that does not match in every detail is another icon. */
const CHANGE_OF_THEME = 60;

interface Edge {
  x: number;
  y: number;
  /** It lies between this pixel and the one below, and not the one to its right. */
  below: boolean;
}

const strengthOf = (pixels: Pixels, { x, y, below }: Edge, dx = 0, dy = 0): number =>
  Math.abs(greenAt(pixels, x + dx, y + dy) - greenAt(pixels, x + dx + Number(!below), y + dy + Number(below)));

const brightnessOf = ({ data }: Pixels): number =>
  data.reduce((sum, value, at) => (at % 4 === 1 ? sum + value : sum), 0) / (data.length / 4);

const edgesWithin = ({ box: { width, height } }: Pixels): Edge[] =>
  range(height).flatMap((y) =>
    range(width).flatMap((x) => [
      ...(x + 1 < width ? [{ x, y, below: false }] : []),
      ...(y + 1 < height ? [{ x, y, below: true }] : []),
    ]),
  );

/** Whether every strong edge of the one, and most of its others, show in the other. */
function keepsEdges(one: number[], other: number[]): boolean {
  const strong = STRONG_SHARE * Math.max(...one);
  const clear = range(one.length).filter((i) => (one[i] as number) >= CLEAR_EDGE);
  const lost = clear.filter((i) => (other[i] as number) < FAINT_EDGE);
  return lost.every((i) => (one[i] as number) < strong) && lost.length <= (1 - LEAST_SHARED) * clear.length;
}

/** Whether the icon of a recorded control lies anywhere in `within`, at the same size and in another theme. */
export function showsIconShape(within: Pixels, recorded: Pixels): boolean {
  const { width, height } = recorded.box;
  if (Math.max(width, height, within.box.width / 2, within.box.height / 2) > LARGEST_ICON) return false;
  if (Math.abs(brightnessOf(within) - brightnessOf(recorded)) < CHANGE_OF_THEME) return false;
  const icon = Math.min(width, height) > TIGHT_SIZE ? crop(recorded, grow(recorded.box, -FRAME_WIDTH)) : recorded;
  const edges = edgesWithin(icon);
  const wanted = edges.map((it) => strengthOf(icon, it));
  if (wanted.filter((it) => it >= CLEAR_EDGE).length < LEAST_EDGES) return false;
  const strong = STRONG_SHARE * Math.max(...wanted);
  const telling = edges.filter((_, i) => (wanted[i] as number) >= strong);
  const liesAt = (dx: number, dy: number) => {
    if (telling.some((it) => strengthOf(within, it, dx, dy) < FAINT_EDGE)) return false;
    const seen = edges.map((it) => strengthOf(within, it, dx, dy));
    return keepsEdges(wanted, seen) && keepsEdges(seen, wanted);
  };
  return range(within.box.height - icon.box.height + 1).some((dy) =>
    range(within.box.width - icon.box.width + 1).some((dx) => liesAt(dx, dy)),
  );
}
