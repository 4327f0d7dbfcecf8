// A gallery from its start to its end, kept in order between the uses of its controls.
import type { Point } from '@reprise/schema';
import type { TestDesktop } from '../support/desktop.ts';
import { sleep, until } from '../support/wait.ts';
import { applyDrift, cornerOf, type Drift } from './drifts.ts';
import type { Control, Eye } from './eyes/eye.ts';
import type { Gallery } from './galleries/gallery.ts';

const SETTLE_MS = 120;

export const middleOf = ({ box }: Control): Point => ({
  x: Math.floor(box.x + box.width / 2),
  y: Math.floor(box.y + box.height / 2),
});

export class Visit {
  eye: Eye;
  controls: Control[];
  #window: number;
  #ownWindows: number[];
  #surfaces: string[];

  constructor(
    private readonly desktop: TestDesktop,
    private readonly gallery: Gallery,
    private readonly drift?: Drift,
  ) {}

  async open() {
    const { desktop, gallery, drift } = this;
    await applyDrift(desktop, drift);
    await this.#park();
    const started = await gallery.start(desktop, drift);
    const { id } = await desktop.place(started.title);
    const { x, y } = cornerOf(drift);
    await desktop.run('wmctrl', '-ir', id, '-e', `0,${x},${y},-1,-1`);
    this.#window = id;
    this.eye = await started.eye(id);
    await this.#list();
    if (gallery.page) {
      const isPage = (it: Control) => it.box && it.words.startsWith(gallery.page);
      const tab = () => until(gallery.page, async () => (await this.eye.list()).find(isPage));
      // On a busy machine the window may still be on its way at the first press. A second one does no harm.
      for (let presses = 0; presses < 2; presses++) await this.press(await tab());
      await this.#park();
      await this.#list();
    }
    this.#ownWindows = (await desktop.windows()).map((it) => it.id);
    this.#surfaces = await this.#visibleSurfaces();
  }

  async close() {
    this.eye?.close();
    await this.desktop.closeApps();
  }

  async press(control: Control) {
    const { x, y } = middleOf(control);
    await this.desktop.run('xdotool', 'mousemove', x, y, 'sleep', 0.05, 'click', 1, 'sleep', 0.3);
  }

  /** Closes what a control has opened, and starts the gallery again if it has ended. */
  async tidy() {
    const { desktop } = this;
    await this.#park();
    if (this.gallery.drawsPopups) await desktop.run('xdotool', 'key', 'Escape');
    for (let tries = 0; tries < 4; tries++) {
      await sleep(SETTLE_MS);
      const open = (await desktop.windows()).map((it) => it.id);
      if (!open.includes(this.#window)) break;
      const dialog = open.findLast((it) => !this.#ownWindows.includes(it));
      if (dialog) await desktop.run('wmctrl', '-ic', dialog);
      else if ((await this.#visibleSurfaces()).every((it) => this.#surfaces.includes(it))) return;
      else await desktop.run('xdotool', 'key', 'Escape');
    }
    await this.close();
    await this.open();
  }

  /** Waits until two looks in a row agree. */
  async #list() {
    let before: string;
    await until(
      `the controls of ${this.gallery.name}`,
      async () => {
        await sleep(400);
        this.controls = await this.eye.list();
        const now = JSON.stringify(this.controls.filter((it) => it.box).map(({ id }) => id));
        const same = now === before;
        before = now;
        return same && this.controls.some(({ box }) => box);
      },
      60_000,
    );
  }

  #park = () => this.desktop.run('xdotool', 'mousemove', 3, 3);

  #visibleSurfaces = async () =>
    (await this.desktop.run('xdotool', 'search', '--maxdepth', 1, '--onlyvisible', '--name', '')).split('\n');
}
