// A window of a fake app, and how its widgets answer input.
import type { Point } from '@reprise/schema';
import type { WindowInfo } from '../../src/desktop/ports/display.ts';
import type { Quirks } from '../../src/desktop/ports/quirks.ts';
import { BUTTONS, TOGGLES } from '../../src/desktop/tree/roles.ts';
import { contains } from '../../src/geometry.ts';
import type { FakeDesktop } from './desktop.ts';
import { descendants, layOut, takesText, type Widget, widget } from './widgets.ts';

export class FakeWindow {
  readonly root: Widget;
  focus?: Widget;
  /** It takes no input and answers nothing. */
  frozen = false;
  crashed = false;
  showsTree = true;
  quirks: Quirks = {};
  /** What chords do, besides editing. */
  readonly shortcuts: Record<string, () => void> = {};
  readonly everShown = new Map<string, Widget>();

  constructor(
    private readonly desktop: FakeDesktop,
    public info: WindowInfo,
    widgets: Widget[],
  ) {
    this.root = widget(info.kind === 'dialog' ? 'dialog' : 'frame', info.title, { children: widgets });
  }

  onCloseRequest = () => this.close();

  onWheel = (_direction: string, _notches: number, _at: Point) => {};

  popups = () => this.desktop.open.filter(({ info }) => info.kind === 'popup' && info.pid === this.info.pid);

  has = (it: Widget) => this.desktop.open.some(({ root }) => descendants(root).includes(it));

  /** Call it after changing the widgets. */
  repaint(changes: Partial<WindowInfo> = {}) {
    if (Object.keys(changes).length) this.info = { ...this.info, ...changes, frame: changes.box ?? this.info.box };
    const { box } = this.info;
    layOut(this.root, box.x, box.y);
    this.root.box = box;
    for (const it of descendants(this.root))
      for (const window of this.desktop.open.filter(({ info }) => info.pid === this.info.pid))
        window.everShown.set(it.id, it);
    this.desktop.changed(box);
  }

  close() {
    this.desktop.open.splice(this.desktop.open.indexOf(this), 1);
    this.desktop.changed(this.info.box);
  }

  /** Its app ends at once, with all its windows. */
  crash() {
    for (const window of this.desktop.open.filter(({ info }) => info.pid === this.info.pid)) {
      window.crashed = true;
      window.close();
    }
  }

  setFocus(it: Widget) {
    this.focus = it;
    this.desktop.focusMoved(it);
  }

  click(point: Point) {
    const hit = descendants(this.root).findLast((it) => contains(it.box, point) && !it.children.length);
    if (!hit || this.frozen) return;
    this.desktop.received.push({ input: 'click', widget: hit });
    // In a text of several lines, each character is one pixel wide, and all are drawn in one row.
    const offset = Math.min(Math.max(0, point.x - hit.box.x - 1), hit.text?.length ?? 0);
    if (takesText(hit)) hit.selection = hit.is.multiLine ? [offset, offset] : undefined;
    if (takesText(hit) || BUTTONS.has(hit.role) || hit.role === 'table cell') this.setFocus(hit);
    if (hit.role === 'table cell') for (const it of descendants(hit.parent)) it.is.selected = it === hit;
    this.#press(hit);
  }

  type(text: string) {
    const { focus } = this;
    if (!focus || this.frozen) return;
    this.desktop.received.push({ input: text, widget: focus });
    if (takesText(focus)) this.#replaceSelection(focus, text);
  }

  key(keys: string) {
    const { focus } = this;
    if (this.frozen) return;
    this.desktop.received.push({ input: keys, widget: focus });
    const stops = descendants(this.root).filter((it) => takesText(it) || BUTTONS.has(it.role));
    if (keys === 'Tab') this.setFocus(stops[(stops.indexOf(focus) + 1) % stops.length]);
    if (['Tab', 'ctrl+a'].includes(keys) && this.focus) this.focus.selection = [0, this.focus.text?.length ?? 0];
    if (['BackSpace', 'Delete'].includes(keys) && focus?.selection) this.#replaceSelection(focus, '');
    if (['space', 'Return'].includes(keys) && BUTTONS.has(focus?.role)) this.#press(focus);
    else this.shortcuts[keys]?.();
    this.repaint();
  }

  #replaceSelection(it: Widget, typed: string) {
    const { text = '', maxLength = Number.POSITIVE_INFINITY } = it;
    const [from, to] = it.selection ?? [text.length, text.length];
    const taken = typed.slice(0, Math.max(0, maxLength - text.length + to - from));
    it.text = text.slice(0, from) + taken + text.slice(to);
    it.selection = [from + taken.length, from + taken.length];
    this.repaint();
  }

  #press(it: Widget) {
    if (it.is.enabled === false) return;
    if (TOGGLES.has(it.role)) it.is.checked = !it.is.checked;
    it.onPress?.();
    this.repaint();
  }
}
