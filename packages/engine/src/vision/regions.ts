import type { Box } from '@reprise/schema';

/** Connected sets of pixels. A pixel that belongs to none has the label -1. */
export interface Regions {
  labels: Int32Array;
  boxes: Box[];
  sizes: number[];
}

export interface RegionRules {
  member(at: number): boolean;
  joins(at: number, neighbour: number): boolean;
  diagonal: boolean;
}

export function findRegions(width: number, height: number, { member, joins, diagonal }: RegionRules): Regions {
  const labels = new Int32Array(width * height).fill(-1);
  const parents: number[] = [];
  const rootOf = (label: number): number => {
    let root = label;
    while (parents[root] !== root) root = parents[root] = parents[parents[root] as number] as number;
    return root;
  };
  const link = (at: number, label: number, neighbour: number): number => {
    const other = labels[neighbour] as number;
    if (other < 0 || other === label || !joins(at, neighbour)) return label;
    if (label >= 0) parents[rootOf(label)] = rootOf(other);
    return other;
  };
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (!member(at)) continue;
      let label = x ? link(at, -1, at - 1) : -1;
      if (y && diagonal && x) label = link(at, label, at - width - 1);
      if (y && diagonal && x < width - 1) label = link(at, label, at - width + 1);
      if (y) label = link(at, label, at - width);
      labels[at] = label < 0 ? parents.push(parents.length) - 1 : label;
    }
  }

  const numbers = new Int32Array(parents.length).fill(-1);
  const boxes: Box[] = [];
  const sizes: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0, end = 0; x < width; x = end) {
      const label = labels[y * width + x] as number;
      for (end = x + 1; end < width && labels[y * width + end] === label; ) end++;
      if (label < 0) continue;
      const root = rootOf(label);
      if (numbers[root] === -1) numbers[root] = boxes.push({ x, y, width: 0, height: 0 }) - 1;
      const number = numbers[root] as number;
      const box = boxes[number] as Box;
      const right = Math.max(box.x + box.width, end);
      box.x = Math.min(box.x, x);
      box.width = right - box.x;
      box.height = y - box.y + 1;
      sizes[number] = (sizes[number] ?? 0) + end - x;
      labels.fill(number, y * width + x, y * width + end);
    }
  }
  return { labels, boxes, sizes };
}

/** The one-pixel strips along a box's top, bottom, left and right. */
export const sidesOf = ({ x, y, width, height }: Box): [Box, Box, Box, Box] => [
  { x, y, width, height: 1 },
  { x, y: y + height - 1, width, height: 1 },
  { x, y, width: 1, height },
  { x: x + width - 1, y, width: 1, height },
];

/** The fraction of a box's pixels that pass a test, in an image of the given width. */
export function fractionPassing(box: Box, width: number, test: (at: number) => boolean): number {
  let count = 0;
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) if (test(y * width + x)) count++;
  }
  return count / (box.width * box.height);
}
