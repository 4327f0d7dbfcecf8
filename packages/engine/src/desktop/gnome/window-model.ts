// The windows as the extension last reported them.
import { isDeepStrictEqual } from 'node:util';
import type { ShellPart, ShellState, ShellWindow } from '@reprise/gnome-extension/protocol';
import type { Point } from '@reprise/schema';
import { area, contains } from '../../geometry.ts';
import type { Unsubscribe, WindowInfo } from '../ports/display.ts';
import { CLOCK_OFFSET, type ShellConnection } from './connection.ts';

const KINDS: Record<string, WindowInfo['kind']> = {
  DESKTOP: 'desktop',
  DOCK: 'dock',
  DIALOG: 'dialog',
  MODAL_DIALOG: 'dialog',
  DROPDOWN_MENU: 'popup',
  POPUP_MENU: 'popup',
  COMBO: 'popup',
  OVERRIDE_OTHER: 'popup',
  TOOLTIP: 'tooltip',
  NOTIFICATION: 'tooltip',
  DND: 'tooltip',
};

const MAX_TOOLTIP_HEIGHT = 100;

/** On Wayland a tooltip has the same type as a menu. A submenu opens by hovering too, but its parent is a menu. */
function isTooltip({ type, xid, openedByHover, frame, parent }: ShellWindow, all: ShellWindow[]): boolean {
  if (xid || KINDS[type] !== 'popup' || !openedByHover || frame.height > MAX_TOOLTIP_HEIGHT) return false;
  return all.find(({ id }) => id === parent)?.type !== type;
}

function infoOfWindow(window: ShellWindow, all: ShellWindow[]): WindowInfo {
  const { id, type, title, instance, pid, parent, visible, frame, surface, xid } = window;
  return {
    id,
    kind: isTooltip(window, all) ? 'tooltip' : (KINDS[type] ?? (parent ? 'dialog' : 'normal')),
    title,
    class: window.class,
    instance,
    ...(pid && { pid }),
    ...(parent && { transientFor: parent }),
    modal: type === 'MODAL_DIALOG',
    visible,
    frame,
    // An app on Xwayland knows where its window is, as it does on X11.
    ...(xid ? { box: surface } : { box: frame, surface }),
  };
}

const infoOfPart = ({ id, name, box }: ShellPart): WindowInfo => ({
  id,
  kind: 'dock',
  title: name,
  class: 'gnome-shell',
  instance: 'gnome-shell',
  modal: false,
  visible: true,
  box,
  frame: box,
});

export class WindowModel {
  #infos: WindowInfo[] = [];
  #activeId?: number;
  #since = { asOf: 0, activeSince: 0 };
  readonly #listeners = new Set<() => void>();

  constructor(
    private readonly shell: ShellConnection,
    public state: ShellState,
  ) {
    this.#update(state);
    shell.on('state', (notice) => this.#update(notice.state));
  }

  all = (): WindowInfo[] => this.#infos;

  get = (id: number): WindowInfo | undefined => this.#infos.find((it) => it.id === id);

  active = (): WindowInfo | undefined => this.get(this.#activeId ?? 0);

  since = (): { asOf: number; activeSince: number } => this.#since;

  at = (point: Point): WindowInfo | undefined =>
    this.#infos.find((it) => it.visible && it.kind !== 'tooltip' && contains(it.frame, point));

  sync = (): Promise<void> => this.shell.call('sync');

  onChange = (listener: () => void): Unsubscribe => {
    const entry = () => listener();
    this.#listeners.add(entry);
    return () => this.#listeners.delete(entry);
  };

  /** What the Shell knows of a window beyond its `WindowInfo`. */
  reported(id: number): ShellWindow | undefined {
    return this.state.windows.find((it) => it.id === id);
  }

  #update(state: ShellState): void {
    // A Wayland window exists before its app has drawn it, with no size yet.
    const windows = state.windows.filter(({ frame }) => area(frame) > 1).map((it) => infoOfWindow(it, state.windows));
    const popups = windows.filter(({ kind }) => kind === 'popup' || kind === 'tooltip');
    const ordered = [...popups, ...state.parts.map(infoOfPart), ...windows.filter((it) => !popups.includes(it))];
    // Callers compare snapshots by identity, so an unchanged window keeps its object.
    const infos = ordered.map((info) => this.#infos.find((known) => isDeepStrictEqual(known, info)) ?? info);

    const active = infos.find(({ id }) => id === state.focus);
    const activeSince = active?.id === this.#activeId ? this.#since.activeSince : state.time;
    this.#since = { asOf: state.time + CLOCK_OFFSET, activeSince };
    this.#activeId = active?.id;
    this.#infos = infos;
    this.state = state;
    for (const listener of [...this.#listeners]) listener();
  }
}
