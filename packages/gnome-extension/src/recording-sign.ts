// The sign in the top bar or, while that is hidden, over the windows.
// Reprise can add words to it, but can neither hide it nor change what it begins with.
import Clutter from 'gi://Clutter';
import St from 'gi://St';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import { Button } from 'resource:///org/gnome/shell/ui/panelMenu.js';
import { Cleanup } from './cleanup.ts';
import { ScreenOnlyActor } from './screen-only.ts';

const TITLE = 'Reprise is recording';
const STYLE = 'background-color: #c01c28; color: white; border-radius: 12px; padding: 2px 12px;';
const LONGEST_DETAIL = 60;

const { CENTER } = Clutter.ActorAlign;

const newLabel = (): St.Label =>
  new St.Label({ text: TITLE, style: STYLE, x_expand: true, x_align: CENTER, y_align: CENTER });

export class RecordingSign {
  readonly #cleanup = new Cleanup();
  readonly #button = new Button(0, TITLE, true);
  readonly #floating = new ScreenOnlyActor({ name: 'reprise-floating-sign', layout_manager: new Clutter.BinLayout() });
  readonly #labels = [newLabel(), newLabel()] as const;

  constructor() {
    this.#button.add_child(this.#labels[0]);
    Main.panel.addToStatusArea('reprise-recording', this.#button);
    this.#cleanup.add(() => this.#button.destroy());

    this.#floating.add_child(this.#labels[1]);
    Main.layoutManager.addTopChrome(this.#floating, { affectsInputRegion: false });
    this.#cleanup.add(() => this.#floating.destroy());
    // A full-screen window may otherwise go straight to the monitor, with nothing drawn over it.
    global.compositor.disable_unredirect();
    this.#cleanup.add(() => global.compositor.enable_unredirect());

    this.#cleanup.connect(this.#button, 'notify::mapped', () => this.#placeFloating());
    this.#cleanup.connect(Main.layoutManager, 'monitors-changed', () => this.#placeFloating());
    this.#placeFloating();
  }

  say(detail: string): void {
    const text = `${TITLE} · ${[...detail.replace(/\s+/g, ' ')].slice(0, LONGEST_DETAIL).join('')}`;
    for (const label of this.#labels) label.text = text;
  }

  close(): void {
    this.#cleanup.run();
  }

  #placeFloating(): void {
    const { x = 0, y = 0, width = 0 } = Main.layoutManager.primaryMonitor ?? {};
    this.#floating.set({ x, y, width, visible: !this.#button.mapped });
  }
}
