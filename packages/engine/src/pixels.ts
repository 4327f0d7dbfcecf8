import type { Box } from '@reprise/schema';

/** A part of the screen as the X server gives it: four bytes a pixel (blue, green, red, unused), rows unpadded. */
export interface Pixels {
  /** Where it lies on the screen. */
  box: Box;
  data: Buffer;
}

/** One number for each pixel. */
export const wordsOf = ({ data }: Pixels): Uint32Array => {
  const aligned = data.byteOffset % 4 ? new Uint8Array(data) : data;
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
};
