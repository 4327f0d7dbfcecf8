import type { Match } from './match.ts';

/** Scaling blurs, so it leaves larger differences than drawing the same thing again does. */
const WORST_FLAW = { unscaled: 0.22, scaled: 0.33 };

/** Whether a match agrees with its template in every detail. */
export const isFlawless = ({ flaw }: Match, scale = 1): boolean =>
  flaw <= WORST_FLAW[scale === 1 ? 'unscaled' : 'scaled'];
