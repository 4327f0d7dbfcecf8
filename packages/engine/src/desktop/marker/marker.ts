// Shows where an agent points. It follows the pointer at its own pace, and no action ever waits for it.
import type { Point } from '@reprise/schema';
import { messageOf } from '../../failure.ts';
import type { DesktopSettings } from '../settings.ts';
import type { Connection } from '../x11/connection.ts';
import type { WindowModel } from '../x11/model.ts';
import { Overlay } from '../x11/overlay.ts';
import { sampleWallpaper } from '../x11/wallpaper.ts';
import { type Art, drawMarker } from './art.ts';
import { colourFrom } from './colour.ts';
import { glide, glideMs, STIR_MS, stir } from './motion.ts';

const FRAME_MS = 16;
const PULSE_MS = 280;
const IDLE_MS = 4000;

export class Marker {
  private shown?: { art: Art; overlay: Overlay };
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
      const art = await drawMarker(settings, colour, name);
      if (this.closed) return;
      await overlay.load(art);
      this.shown = { art, overlay };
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

  /** It pulses when it gets there. */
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

  /** Its window goes with the connection. */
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
    const { art, overlay } = shown;
    const since = performance.now() - this.movedAt;
    const gliding = from && since < glideMs(from, to);
    const idle = (since % (IDLE_MS + STIR_MS)) - IDLE_MS;
    const stirring = this.settings.REPRISE_MARKER_GLIDE && idle >= 0;
    this.at = gliding ? glide(from, to, since / glideMs(from, to)) : stirring ? stir(to, idle / STIR_MS) : to;
    const pulse = (performance.now() - this.pulseAt) / PULSE_MS;
    const frame = pulse >= 0 && pulse < 1 ? 1 + Math.floor(pulse * (art.frames.length - 1)) : 0;
    overlay.show(frame, { x: Math.round(this.at.x - art.hotspot.x), y: Math.round(this.at.y - art.hotspot.y) });
    if (gliding || stirring || pulse < 1) this.drawIn(FRAME_MS);
    else if (this.settings.REPRISE_MARKER_GLIDE) this.drawIn(-idle);
  }
}
