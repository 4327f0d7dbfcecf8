// A shaped window above all others, which clicks pass through.
import type { Point } from '@reprise/schema';
import type { XComposite, XShape } from 'x11';
import { type Connection, pack } from '../server/connection.ts';
import { MARKER_CLASS, MARKER_MOVING } from '../windows/read-window.ts';

const DEPTH = 32;
const INPUT_OUTPUT = 1;
const AUTOMATIC = 0;
const SHAPE = { set: 0, bounding: 0, input: 2 };
const ATOM = 4;
const BELOW = 1;
const MAX_REQUEST_BYTES = 200_000;

interface AnimationFrame {
  pixmap: number;
  /** Its runs of visible pixels, as x, y, width and height. */
  shape: number[][];
}

export class Overlay {
  private readonly id: number;
  private frames: AnimationFrame[] = [];
  private canvas = { context: 0, width: 0, height: 0, blended: false };
  private showing?: { frame: number } & Point;

  private constructor(
    private readonly connection: Connection,
    private readonly shape: XShape,
    private readonly visual: number,
    private readonly moving: number,
  ) {
    this.id = connection.x.AllocID();
  }

  /** `undefined` where the server could not keep an overlay out of captures. */
  static async open(connection: Connection): Promise<Overlay | undefined> {
    const [shape, composite] = await Promise.all([
      connection.load<XShape>('shape'),
      connection.load<XComposite>('composite'),
    ]);
    const [visual] = Object.keys(connection.screen.depths[DEPTH] ?? {});
    if (!shape || !composite || !visual) return undefined;
    // This makes the server keep each window's pixels, so that moving the overlay makes no app repaint, and a capture
    // can read what lies under it.
    composite.RedirectSubwindows(connection.root, AUTOMATIC);
    return new Overlay(connection, shape, Number(visual), await connection.atom(MARKER_MOVING));
  }

  /** The frames are red, green, blue and alpha. */
  async load({ width, height, frames }: { width: number; height: number; frames: Buffer[] }): Promise<void> {
    const { connection, id, visual } = this;
    const { x, root } = connection;
    const atoms = await connection.atomsOf(['_NET_WM_CM_S0', '_NET_WM_WINDOW_TYPE', '_NET_WM_WINDOW_TYPE_DND']);
    // Without a compositor nothing is blended, and the shape alone makes the outline.
    const blended = Boolean(await connection.ask<number>((done) => x.GetSelectionOwner(atoms._NET_WM_CM_S0, done)));
    const [colormap, context] = [x.AllocID(), x.AllocID()];
    x.CreateColormap(colormap, root, visual, 0);
    x.CreateWindow(id, root, 0, 0, width, height, 0, DEPTH, INPUT_OUTPUT, visual, {
      borderPixel: 0,
      overrideRedirect: 1,
      colormap,
    });
    x.ChangeProperty(0, id, atoms._NET_WM_WINDOW_TYPE, ATOM, 32, pack('l', atoms._NET_WM_WINDOW_TYPE_DND));
    x.CreateGC(context, id, {});
    this.shape.Rectangles(SHAPE.set, SHAPE.input, id, 0, 0, []);
    this.canvas = { context, width, height, blended };
    this.frames = frames.map((rgba) => {
      const pixmap = x.AllocID();
      x.CreatePixmap(pixmap, id, DEPTH, width, height);
      return { pixmap, shape: this.paint(pixmap, rgba) };
    });
    await connection.setText(id, 'WM_CLASS', `${MARKER_CLASS}\0${MARKER_CLASS}\0`);
  }

  show(frame: number, at: Point): void {
    const { id, showing } = this;
    const { x } = this.connection;
    const picture = this.frames[frame];
    if (!picture || !this.connection.open) return;
    x.ChangeProperty(0, id, this.moving, ATOM, 32, Buffer.alloc(0));
    if (at.x !== showing?.x || at.y !== showing.y) x.ConfigureWindow(id, { ...at, stackMode: 0 });
    if (frame !== showing?.frame) {
      x.ChangeWindowAttributes(id, { backgroundPixmap: picture.pixmap });
      this.shape.Rectangles(SHAPE.set, SHAPE.bounding, id, 0, 0, picture.shape);
      x.ClearArea(id, 0, 0, 0, 0, 0);
    }
    if (!showing) x.MapWindow(id);
    x.DeleteProperty(id, this.moving);
    this.showing = { frame, ...at };
  }

  /** Puts another picture, of the same outline, in place of the one that is showing. */
  repaint(rgba: Buffer): void {
    const { x } = this.connection;
    const pixmap = this.showing && this.frames[this.showing.frame]?.pixmap;
    if (!pixmap) return;
    this.paint(pixmap, rgba);
    x.ChangeWindowAttributes(this.id, { backgroundPixmap: pixmap });
    x.ClearArea(this.id, 0, 0, 0, 0, 0);
  }

  /** Gives the runs of the picture's visible pixels. */
  private paint(pixmap: number, rgba: Buffer): number[][] {
    const { context, width, height, blended } = this.canvas;
    const data = Buffer.alloc(rgba.length);
    const shape: [number, number, number, number][] = [];
    for (let i = 0; i < width * height; i++) {
      const [r = 0, g = 0, b = 0, alpha = 0] = rgba.subarray(4 * i, 4 * i + 4);
      if (alpha < (blended ? 1 : 128)) continue;
      const weight = blended ? alpha / 255 : 1;
      data.set([b * weight, g * weight, r * weight, 255 * weight], 4 * i);
      const [column, row, run] = [i % width, Math.floor(i / width), shape.at(-1)];
      if (run?.[1] === row && run[0] + run[2] === column) run[2]++;
      else shape.push([column, row, 1, 1]);
    }
    const rows = Math.floor(MAX_REQUEST_BYTES / (4 * width));
    for (let top = 0; top < height; top += rows) {
      const part = data.subarray(4 * width * top, 4 * width * (top + rows));
      this.connection.x.PutImage(2, pixmap, context, width, part.length / (4 * width), 0, top, 0, DEPTH, part);
    }
    return shape;
  }

  /** Brings it to the top, or to just below another top-level window. */
  raise(below?: number): void {
    const place: Record<string, number> = below ? { sibling: below, stackMode: BELOW } : { stackMode: 0 };
    if (this.showing && this.connection.open) this.connection.x.ConfigureWindow(this.id, place);
  }
}
