import type { WindowInfo, Windows } from '../../desktop/ports/display.ts';

/** What has become of the windows since just before an input. */
export class WindowChanges {
  readonly before: WindowInfo[];

  constructor(private readonly windows: Windows) {
    this.before = windows.all().filter((it) => it.visible);
  }

  arrivals(): WindowInfo[] {
    return this.windows.all().filter((it) => it.visible && !this.before.some(({ id }) => id === it.id));
  }

  isGone({ id }: WindowInfo): boolean {
    return !this.windows.get(id)?.visible;
  }

  /** Of the window or, once that has closed, of the one that it belonged to. */
  titleChanged(window: WindowInfo): boolean {
    const id = this.isGone(window) ? window.transientFor : window.id;
    return id !== undefined && this.before.find((it) => it.id === id)?.title !== this.windows.get(id)?.title;
  }
}
