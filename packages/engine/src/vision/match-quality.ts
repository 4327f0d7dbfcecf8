import { union } from '../geometry.ts';
import type { Layout } from './layout.ts';
import type { Match } from './match.ts';

/** Scaling blurs, so it leaves larger differences than drawing the same thing again does. */
const WORST_FLAW = { unscaled: 0.22, scaled: 0.33 };

/** Whether a match agrees with its template in every detail. */
export const isFlawless = ({ flaw }: Match, scale = 1): boolean =>
  flaw <= WORST_FLAW[scale === 1 ? 'unscaled' : 'scaled'];

/** How many pixels a drawing must stand out, both sideways and upright, to be another than the matched one. */
const LEAST_OVERHANG = 2;
/** What is larger by more than this is a frame around the icon, or its caption. */
const LARGEST_RELATIVE = 1.5;

/** Whether a match is only a part of another icon, as the disk of "Save" is of "Save all". */
export function isPartOfIcon({ graphics, lines }: Layout, { box: match }: Match): boolean {
  return [...graphics, ...lines].some(({ box }) => {
    const both = union(box, match);
    const standsOut = (side: 'width' | 'height') =>
      box[side] > match[side] &&
      both[side] >= match[side] + LEAST_OVERHANG &&
      both[side] <= LARGEST_RELATIVE * match[side];
    return standsOut('width') && standsOut('height');
  });
}
