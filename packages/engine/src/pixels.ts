import type { Box } from '@reprise/schema';

/** A part of the screen as the X server gives it: four bytes a pixel (blue, green, red, unused), rows unpadded. */
export interface Pixels {
  /** Where it lies on the screen. */
  box: Box;
  data: Buffer;
}
