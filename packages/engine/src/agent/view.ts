// The screen as an agent sees it: scaled so that its long edge fits a model's eye.
import type { Box, Point, Screenshot } from '@reprise/schema';
import type { Screen, WindowInfo } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import { loadSharp, toJpeg, toPng } from '../vision/images.ts';

const QUALITY = 85;
const MOST_MAGNIFICATION = 8;

export class View {
  constructor(
    private readonly screen: Screen,
    private readonly longEdge: number,
  ) {}

  get scale(): number {
    const { width, height } = this.screen.box();
    return Math.min(1, this.longEdge / Math.max(width, height));
  }

  get size(): { width: number; height: number } {
    const { width, height } = this.boxInView(this.screen.box());
    return { width, height };
  }

  onScreen({ x, y }: Point): Point {
    const { width, height } = this.size;
    if (x >= width || y >= height) {
      throw new Failure('invalid_param', `${x},${y} is outside the screenshot, which is ${width} by ${height} pixels`);
    }
    const fit = (value: number, limit: number) =>
      Math.min(limit - 1, Math.floor((Math.floor(value) + 0.5) / this.scale));
    return { x: fit(x, this.screen.box().width), y: fit(y, this.screen.box().height) };
  }

  inView({ x, y }: Point): Point {
    return { x: Math.floor((x + 0.5) * this.scale), y: Math.floor((y + 0.5) * this.scale) };
  }

  boxInView(box: Box): Box {
    return {
      ...this.inView(box),
      width: Math.round(box.width * this.scale),
      height: Math.round(box.height * this.scale),
    };
  }

  describe({ id, title, class: className, kind, pid, visible, frame }: WindowInfo) {
    return { id, title, class: className, kind, pid, visible, ...this.boxInView(frame) };
  }

  async screenshot(): Promise<Screenshot> {
    const pixels = await this.screen.capture(undefined, { markers: true });
    const jpeg = await toJpeg(pixels, { quality: QUALITY, longEdge: this.longEdge });
    return { mimeType: 'image/jpeg', ...this.size, data: jpeg.toString('base64') };
  }

  /** The part of a region that is on the screenshot. */
  clip(region: Box): Box {
    this.onScreen(region);
    const { x, y, width, height } = region;
    return { x, y, width: Math.min(width, this.size.width - x), height: Math.min(height, this.size.height - y) };
  }

  /** From the screen's own pixels, and without the marker, which would hide what is being looked at. */
  async magnify(region: Box): Promise<Screenshot> {
    const { scale } = this;
    const { x, y, width, height } = region;
    const pixels = await this.screen.capture({
      x: x / scale,
      y: y / scale,
      width: width / scale,
      height: height / scale,
    });
    const edge = Math.min(this.longEdge, MOST_MAGNIFICATION * Math.max(pixels.box.width, pixels.box.height));
    const image = (await loadSharp())(await toPng(pixels)).resize(edge, edge, { fit: 'inside' });
    const { data, info } = await image.jpeg({ quality: QUALITY }).toBuffer({ resolveWithObject: true });
    return { mimeType: 'image/jpeg', width: info.width, height: info.height, data: data.toString('base64') };
  }
}
