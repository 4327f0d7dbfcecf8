// The sign in the top bar. Reprise can add words to it, but can neither hide it nor change what it begins with.
import Clutter from 'gi://Clutter';
import St from 'gi://St';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import { Button } from 'resource:///org/gnome/shell/ui/panelMenu.js';

const TITLE = 'Reprise is recording';
const STYLE = 'background-color: #c01c28; color: white; border-radius: 12px; padding: 2px 12px;';
const LONGEST_DETAIL = 60;

export class RecordingSign {
  readonly #button = new Button(0, TITLE, true);
  readonly #label = new St.Label({ text: TITLE, style: STYLE, y_align: Clutter.ActorAlign.CENTER });

  constructor() {
    this.#button.add_child(this.#label);
    Main.panel.addToStatusArea('reprise-recording', this.#button);
  }

  say(detail: string): void {
    this.#label.text = `${TITLE} · ${[...detail.replace(/\s+/g, ' ')].slice(0, LONGEST_DETAIL).join('')}`;
  }

  close(): void {
    this.#button.destroy();
  }
}
