// Reports which rectangles of the screen are repainted, through the DAMAGE extension.
import type { Box } from '@reprise/schema';
import type { XDamage } from 'x11';
import { Failure } from '../../../failure.ts';
import { sameBox, union } from '../../../geometry.ts';
import type { Unsubscribe } from '../../ports/display.ts';
import { type Connection, PROPERTY_NOTIFY } from '../server/connection.ts';
import { MARKER_MOVING } from '../windows/read-window.ts';
import type { WindowModel } from '../windows/window-model.ts';

const DELETED = 1;
const MORE_FOLLOWS = 0x80;

export class Damage {
  private readonly listeners = new Set<(box: Box) => void>();
  /** The damage object of each watched window. */
  private readonly watched = new Map<number, number>();
  /** A new damage object reports its whole window once, although nothing was painted. */
  private readonly unreported = new Set<number>();
  private frames = new Map<number, Box>();

  private constructor(
    private readonly connection: Connection,
    private readonly extension: XDamage,
    private readonly model: WindowModel,
    moving: number,
  ) {
    // The server reports what a moving marker uncovers, although no app has painted there.
    let uncovered: Box[] = [];
    connection.onEvent((type, event) => {
      if (type === PROPERTY_NOTIFY && event.readUInt32LE(8) === moving) {
        uncovered = event.readUInt8(16) === DELETED ? [] : model.markers();
      }
      if (type !== extension.firstEvent) return;
      if (this.unreported.has(event.readUInt32LE(8))) {
        if (!(event.readUInt8(1) & MORE_FOLLOWS)) this.unreported.delete(event.readUInt32LE(8));
        return;
      }
      const box = {
        x: event.readInt16LE(16) + event.readInt16LE(24),
        y: event.readInt16LE(18) + event.readInt16LE(26),
        width: event.readUInt16LE(20),
        height: event.readUInt16LE(22),
      };
      if (!uncovered.some((it) => sameBox(it, union(it, box)))) this.emit(box);
    });
    model.onChange(() => this.updateWatchedWindows());
  }

  static async open(connection: Connection, model: WindowModel): Promise<Damage> {
    const extension = await connection.load<XDamage>('damage');
    if (!extension) throw new Failure('desktop_unavailable', 'The X server lacks the DAMAGE extension');
    return new Damage(connection, extension, model, await connection.atom(MARKER_MOVING));
  }

  on(listener: (box: Box) => void): Unsubscribe {
    const entry = (box: Box) => listener(box);
    this.listeners.add(entry);
    this.updateWatchedWindows();
    return () => {
      this.listeners.delete(entry);
      this.updateWatchedWindows();
    };
  }

  private emit(box: Box): void {
    for (const listener of this.listeners) listener(box);
  }

  /**
   * Normally only the root is watched. Its damage would include the markers, so while there are any, each other window
   * is watched instead.
   */
  private updateWatchedWindows(): void {
    if (!this.connection.open) return;
    const perWindow = this.model.markers().length > 0;
    const frames = new Map(this.model.layers().map(({ id, box }) => [id, box]));
    const wanted = new Set(!this.listeners.size ? [] : perWindow ? frames.keys() : [this.connection.root]);
    for (const window of wanted) {
      if (this.watched.has(window)) continue;
      const damage = this.connection.x.AllocID();
      this.watched.set(window, damage);
      this.unreported.add(damage);
      this.extension.Create(damage, window, 0);
      this.afterRoundTrip(() => this.unreported.delete(damage));
    }
    for (const [window, damage] of this.watched) {
      if (wanted.has(window)) continue;
      this.watched.delete(window);
      this.extension.Destroy(damage);
      this.afterRoundTrip(() => this.connection.x.ReleaseID(damage));
    }
    const previous = this.frames;
    this.frames = frames;
    if (perWindow) this.reportRearranged([...previous], [...frames]);
  }

  /**
   * Calls back between the events before the round trip and those after it. A promise would resolve only after later
   * events had been handled.
   */
  private afterRoundTrip(then: () => void): void {
    this.connection.x.sync(then);
  }

  private reportRearranged(before: [number, Box][], after: [number, Box][]): void {
    // Both lists are topmost first, so they are compared from the bottom.
    for (let i = 1; i <= Math.max(before.length, after.length); i++) {
      const [was, is] = [before.at(-i), after.at(-i)];
      if (was && is && was[0] === is[0] && sameBox(was[1], is[1])) continue;
      for (const layer of [was, is]) if (layer) this.emit(layer[1]);
    }
  }
}
