import type { Box } from '@reprise/schema';
import { intersect, sameBox } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { crop, roundOutward } from '../vision/images.ts';

/** The worker's allocator gives a block back to the system at once only if it has 256 kB or more. */
const BAND_BYTES = 2 ** 18;

/** Where a row of `part` begins in the data of `pixels`. */
const offsetIn = ({ box }: Pixels, part: Box, row: number): number =>
  4 * ((part.y + row - box.y) * box.width + part.x - box.x);

function copyOverlap(from: Pixels, to: Pixels): void {
  const part = intersect(from.box, to.box);
  for (let row = 0; part && row < part.height; row++) {
    const start = offsetIn(from, part, row);
    from.data.copy(to.data, offsetIn(to, part, row), start, start + 4 * part.width);
  }
}

function overlapDiffers(a: Pixels, b: Pixels): boolean {
  const part = intersect(a.box, b.box);
  for (let row = 0; part && row < part.height; row++) {
    const [inA, inB, length] = [offsetIn(a, part, row), offsetIn(b, part, row), 4 * part.width];
    if (a.data.compare(b.data, inB, inB + length, inA, inA + length)) return true;
  }
  return false;
}

/**
 * The screen at one instant. It is kept as bands of rows, and a later picture shares those that have not changed. A
 * gesture keeps its picture until a slow app has answered, and whole screens would then add up to hundreds of megabytes.
 */
export class ScreenPicture {
  private constructor(
    readonly box: Box,
    private readonly bands: Pixels[],
  ) {}

  static of(pixels: Pixels, bandHeight = Math.ceil(BAND_BYTES / (4 * pixels.box.width))): ScreenPicture {
    const { box } = pixels;
    const bands = Array.from({ length: Math.ceil(box.height / bandHeight) }, (_, i) =>
      crop(pixels, { ...box, y: box.y + i * bandHeight, height: bandHeight }),
    );
    return new ScreenPicture(box, bands);
  }

  /** The picture with `patch` painted on it. It is this very one if that changes nothing. */
  with(patch: Pixels): ScreenPicture {
    const bands = this.bands.map((band) => {
      if (!overlapDiffers(band, patch)) return band;
      const painted = { box: band.box, data: Buffer.from(band.data) };
      copyOverlap(patch, painted);
      return painted;
    });
    return bands.some((band, i) => band !== this.bands[i]) ? new ScreenPicture(this.box, bands) : this;
  }

  /** A copy of the part of `box` that is on the screen. It has no size if there is none. */
  crop(box: Box): Pixels {
    const part = intersect(this.box, roundOutward(box));
    if (!part) return { box: { x: box.x, y: box.y, width: 0, height: 0 }, data: Buffer.alloc(0) };
    const pixels = { box: part, data: Buffer.allocUnsafeSlow(4 * part.width * part.height) };
    for (const band of this.bands) copyOverlap(band, pixels);
    return pixels;
  }

  /** The bands in which it may differ from another picture. They must not be changed. */
  changedSince(other: ScreenPicture | undefined): Pixels[] {
    return other && sameBox(other.box, this.box) ? this.bands.filter((band, i) => band !== other.bands[i]) : this.bands;
  }
}
