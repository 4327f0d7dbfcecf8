// Where the marker is at a given moment.
import type { Point } from '@reprise/schema';
import { distance } from '../../../geometry.ts';

export const WIGGLE_MS = 900;

export const glideMs = (from: Point, to: Point): number => Math.min(420, 140 + 9 * Math.sqrt(distance(from, to)));

/** A point on a curved path that overshoots its end a little, like a spring. `part` runs from 0 to 1. */
export function glide(from: Point, to: Point, part: number): Point {
  if (part >= 1) return to;
  const along = 1 - Math.exp(-5 * part) * Math.cos(1.5 * Math.PI * part);
  const aside = 0.5 * along * (1 - along) * (to.x < from.x ? 1 : -1);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return { x: from.x + dx * along - dy * aside, y: from.y + dy * along + dx * aside };
}

/** A small figure of eight that begins and ends at rest. */
export function idleWiggle({ x, y }: Point, part: number): Point {
  const angle = 2 * Math.PI * Math.min(part, 1);
  return { x: x + 2 * Math.sin(angle), y: y + 1.5 * Math.sin(2 * angle) };
}
