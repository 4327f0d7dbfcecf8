// The marker is the cursor that shows where an agent points. It is animated separately, so that no action waits for it.
import type { Point } from '@reprise/schema';
import { messageOf } from '../../../failure.ts';
import type { DesktopSettings } from '../../settings.ts';
import type { Connection } from '../server/connection.ts';
import type { WindowModel } from '../windows/window-model.ts';
import { colourFrom } from './colour.ts';
import { drawMarker, type MarkerImage } from './image.ts';
import { glide, glideMs, idleWiggle, WIGGLE_MS } from './motion.ts';
import { Overlay } from './overlay.ts';
import { sampleWallpaper } from './wallpaper.ts';

const FRAME_MS = 16;
const PULSE_MS = 280;
const IDLE_MS = 4000;

export class Marker {
  private shown?: { image: MarkerImage; overlay: Overlay };
  private readonly ready: Promise<void>;
  private from?: Point;
  private to?: Point;
  private at?: Point;
  private movedAt = 0;
  private pulseAt = Number.NEGATIVE_INFINITY;
  private timer?: NodeJS.Timeout;
  private closed = false;
  private readonly stopRaising: () => void;

  constructor(
    connection: Connection,
    model: WindowModel,
    private readonly settings: DesktopSettings,
    name: string,
  ) {
    const show = async () => {
      const overlay = await Overlay.open(connection);
      if (!overlay) return;
      const colour = settings.REPRISE_MARKER_COLOR ?? colourFrom(await sampleWallpaper(connection, model));
      const image = await drawMarker(settings, colour, name);
      if (this.closed) return;
      await overlay.load(image);
      this.shown = { image, overlay };
      this.draw();
    };
    this.ready = show().catch((error) => {
      if (!this.closed && connection.open) process.emitWarning(`The marker cannot be shown: ${messageOf(error)}`);
    });
    this.stopRaising = model.onChange(() => this.shown?.overlay.raise());
  }

  moveTo(to: Point): void {
    if (to.x === this.to?.x && to.y === this.to.y) return;
    this.from = this.settings.REPRISE_MARKER_GLIDE ? this.at : undefined;
    this.to = to;
    this.movedAt = performance.now();
    this.drawIn(0);
  }

  /** Shows a click, once the marker has nearly arrived. */
  pulse(): void {
    const arrival = this.from && this.to ? this.movedAt + glideMs(this.from, this.to) / 3 : 0;
    this.pulseAt = Math.max(performance.now(), arrival);
    this.drawIn(0);
  }

  /** Puts it at rest on its point, for a screenshot. */
  async land(): Promise<void> {
    await this.ready;
    this.from = undefined;
    this.movedAt = performance.now();
    this.pulseAt = Number.NEGATIVE_INFINITY;
    this.draw();
  }

  /** Stops the animation. The server destroys the marker's window when the connection ends. */
  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.stopRaising();
  }

  private drawIn(ms: number): void {
    clearTimeout(this.timer);
    if (!this.closed) this.timer = setTimeout(() => this.draw(), ms).unref();
  }

  private draw(): void {
    const { shown, from, to } = this;
    if (!shown || !to) return;
    const { image, overlay } = shown;
    const since = performance.now() - this.movedAt;
    const gliding = from && since < glideMs(from, to);
    const idle = (since % (IDLE_MS + WIGGLE_MS)) - IDLE_MS;
    const wiggling = this.settings.REPRISE_MARKER_GLIDE && idle >= 0;
    this.at = gliding ? glide(from, to, since / glideMs(from, to)) : wiggling ? idleWiggle(to, idle / WIGGLE_MS) : to;
    const pulse = (performance.now() - this.pulseAt) / PULSE_MS;
    const frame = pulse >= 0 && pulse < 1 ? 1 + Math.floor(pulse * (image.frames.length - 1)) : 0;
    overlay.show(frame, { x: Math.round(this.at.x - image.hotspot.x), y: Math.round(this.at.y - image.hotspot.y) });
    if (gliding || wiggling || pulse < 1) this.drawIn(FRAME_MS);
    else if (this.settings.REPRISE_MARKER_GLIDE) this.drawIn(-idle);
  }
}
