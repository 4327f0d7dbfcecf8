// Splits a picture of a window into flat surfaces and the ink on them, so that no later step depends on the theme.
import type { Box } from '@reprise/schema';
import type { Pixels } from '../pixels.ts';
import { findRegions, fractionPassing, type Regions, sidesOf } from './regions.ts';

/**
 * Neighbouring pixels that differ by no more than this in each colour are one surface, so that a gradient is one too.
 */
const MAX_COLOUR_STEP = 3;
/** A glossy button is shaded more steeply from top to bottom. Unlike an edge, that goes on for more than one row. */
const MAX_SHADING_STEP = 8;
const MIN_SURFACE_PIXELS = 2500;
const MIN_OUTLINE_SIZE = { width: 22, height: 12 };
const MAX_BORDER_WIDTH = 8;
const MAX_LIST_HEIGHT = 48;
const MAX_CARET_WIDTH = 3;
/** Rounded corners leave little of a surface's left and right sides straight. */
const MIN_SIDE_SHARE = 0.15;
/** A straight run of one colour that is this long is a dividing line, and not part of a letter. */
const MIN_DIVIDER_LENGTH = 56;

/** A rectangular surface: a field, a button, a highlighted row, a panel. */
export interface Outline {
  /** With its border. */
  box: Box;
  bordered: boolean;
}

export interface Surfaces {
  outlines: Outline[];
  /** How much each pixel differs from the colour of the surface under it. It is 0 for borders and dividing lines. */
  ink: Uint8Array;
  /** 1 for each pixel of an upright dividing line. */
  uprights: Uint8Array;
  /** The surface that each pixel lies on, and the bounds of each. */
  under: Int32Array;
  bounds: Box[];
}

/** The caret of an empty field may cover nearly all of its left side. */
function beginsWithCaret({ labels, boxes }: Regions, label: number, width: number): boolean {
  const [, , left] = sidesOf(boxes[label] as Box);
  const shareAt = (x: number) => fractionPassing({ ...left, x }, width, (at) => labels[at] === label);
  return shareAt(left.x) < MIN_SIDE_SHARE && shareAt(left.x + MAX_CARET_WIDTH) === 1;
}

function isRectangular(regions: Regions, label: number, width: number): boolean {
  const { labels, boxes } = regions;
  const box = boxes[label] as Box;
  if (box.width < MIN_OUTLINE_SIZE.width || box.height < MIN_OUTLINE_SIZE.height) return false;
  const shares = sidesOf(box).map((side) => fractionPassing(side, width, (at) => labels[at] === label));
  return shares.every(
    (share, side) =>
      share >= (side < 2 ? 0.55 : MIN_SIDE_SHARE) || (side === 2 && beginsWithCaret(regions, label, width)),
  );
}

/** The light edge of a sunken drop-down list has its field's colour, and runs on past its arrow. */
function withoutEdgePastArrow({ labels, boxes }: Regions, label: number, width: number): Box {
  const box = boxes[label] as Box;
  const isThin = (x: number) =>
    fractionPassing({ ...box, x, width: 1 }, width, (at) => labels[at] === label) < MIN_SIDE_SHARE;
  if (box.height > MAX_LIST_HEIGHT || box.width < 3 * box.height) return box;
  let cut = 0;
  while (cut <= box.height && isThin(box.x + box.width - 1 - cut)) cut++;
  return cut >= box.height / 3 && cut <= box.height ? { ...box, width: box.width - cut } : box;
}

/** Extends a box to include the lines of border around it. */
function withBorder(inner: Box, image: Box, isBorder: (at: number) => boolean): Outline {
  const [top, bottom, left, right] = sidesOf(inner).map((side, index) => {
    const step = index % 2 ? 1 : -1;
    let depth = 0;
    for (; depth < MAX_BORDER_WIDTH; depth++) {
      const by = step * (depth + 1);
      const strip = index < 2 ? { ...side, y: side.y + by } : { ...side, x: side.x + by };
      if (strip.x < 0 || strip.y < 0 || strip.x >= image.width || strip.y >= image.height) break;
      if (fractionPassing(strip, image.width, isBorder) < (depth ? 0.8 : 0.5)) break;
    }
    return depth;
  }) as [number, number, number, number];
  return {
    box: {
      x: inner.x - left,
      y: inner.y - top,
      width: inner.width + left + right,
      height: inner.height + top + bottom,
    },
    bordered: top > 0 && bottom > 0 && left + right > 0,
  };
}

/** Returns where the upright ones were. */
function eraseDividers({ labels, boxes }: Regions, ink: Uint8Array, width: number): Uint8Array {
  const uprights = new Uint8Array(ink.length);
  const erase = (start: number, step: number, label: number) => {
    let end = start;
    while (labels[end] === label) end += step;
    if ((end - start) / step < MIN_DIVIDER_LENGTH) return;
    for (let at = start; at < end; at += step) {
      if (step > 1 && ink[at]) uprights[at] = 1;
      ink[at] = 0;
    }
  };
  for (let at = 0; at < ink.length; at++) {
    const label = labels[at] as number;
    if (!ink[at] && labels[at - 1] === label && labels[at - width] === label) continue;
    const box = boxes[label] as Box;
    if (box.width >= MIN_DIVIDER_LENGTH && ink[at] && labels[at - 1] !== label) erase(at, 1, label);
    if (box.height >= MIN_DIVIDER_LENGTH && (ink[at] || ink[at + width]) && labels[at - width] !== label)
      erase(at, width, label);
  }
  return uprights;
}

/** Boxes are relative to the picture. */
export function findSurfaces({ box: image, data }: Pixels): Surfaces {
  const { width, height } = image;
  const apart = (a: number, b: number, colour: number) =>
    Math.abs((data[a * 4 + colour] as number) - (data[b * 4 + colour] as number));
  const within = (a: number, b: number, step: number) =>
    apart(a, b, 1) <= step && apart(a, b, 0) <= step && apart(a, b, 2) <= step;
  const slope = (upper: number) => Math.sign((data[(upper + width) * 4 + 2] ?? 0) - (data[upper * 4 + 2] ?? 0));
  const isShaded = (upper: number) =>
    within(upper, upper + width, MAX_SHADING_STEP) &&
    [upper - width, upper + width].some((it) => slope(it) === slope(upper) && within(it, it + width, MAX_SHADING_STEP));
  const regions = findRegions(width, height, {
    member: () => true,
    joins: (a, b) => within(a, b, MAX_COLOUR_STEP) || (Math.abs(a - b) === width && isShaded(Math.min(a, b))),
    diagonal: false,
  });
  const { labels, boxes, sizes } = regions;
  const largest = sizes.reduce((best, size, label) => (size > (sizes[best] as number) ? label : best), 0);
  // A border is a rectangular region too, but a hollow one, with few pixels for its size.
  const filled = boxes.map((box, label) => (sizes[label] as number) / (box.width + box.height) > 4.5);
  for (const label of boxes.keys()) if (filled[label]) boxes[label] = withoutEdgePastArrow(regions, label, width);
  const rectangular = boxes.map((_, label) => filled[label] && isRectangular(regions, label, width));
  const isSurface = Uint8Array.from(sizes, (size, label) =>
    Number(rectangular[label] || label === largest || (filled[label] && size >= MIN_SURFACE_PIXELS)),
  );

  const ink = new Uint8Array(labels.length);
  const under = new Int32Array(labels.length);
  const usual = labels.indexOf(largest);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, ground = usual; x < width; x++, at++) {
      if (isSurface[labels[at] as number]) ground = at;
      else ink[at] = (apart(at, ground, 0) + 2 * apart(at, ground, 1) + apart(at, ground, 2)) / 4;
      under[at] = labels[ground] as number;
    }
  }
  const uprights = eraseDividers(regions, ink, width);

  const outlines = boxes.flatMap((inner, label) => {
    if (!rectangular[label]) return [];
    const outline = withBorder(inner, image, (at) => !isSurface[labels[at] as number]);
    const { box } = outline;
    // Such a caret would be taken for the last letter of the field's label.
    const start = inner.x + (beginsWithCaret(regions, label, width) ? MAX_CARET_WIDTH : 0);
    for (let y = box.y; y < box.y + box.height; y++) {
      const beside = y >= inner.y && y < inner.y + inner.height;
      ink.fill(0, y * width + box.x, y * width + (beside ? start : box.x + box.width));
      if (beside) ink.fill(0, y * width + inner.x + inner.width, y * width + box.x + box.width);
    }
    return [outline];
  });
  return { outlines, ink, uprights, under, bounds: boxes };
}
