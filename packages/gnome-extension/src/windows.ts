// Reads and arranges the windows of apps.
import Clutter from 'gi://Clutter';
import Meta from 'gi://Meta';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import type { Box, Point, ShellWindow } from './protocol.ts';

const TYPE_NAMES = new Map(Object.entries(Meta.WindowType).map(([name, value]) => [value, name]));

export const boxOf = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

/** The bottom one first. A window that has closed keeps its actor until its animation is over. */
export const openWindows = (): Meta.Window[] =>
  global.get_window_actors().flatMap((actor) => (actor.is_destroyed() ? [] : (actor.get_meta_window() ?? [])));

const windowWithId = (id: number) => openWindows().find((window) => window.get_stable_sequence() === id);

export function actorAt({ x, y }: Point): Clutter.Actor | null {
  return global.stage.get_actor_at_pos(Clutter.PickMode.REACTIVE, x, y);
}

export function windowActorAt(point: Point): Meta.WindowActor | undefined {
  let actor = actorAt(point);
  while (actor && !(actor instanceof Meta.WindowActor)) actor = actor.get_parent();
  return actor ?? undefined;
}

export function windowAt(point: Point): { id?: number; animating: boolean } {
  const actor = windowActorAt(point);
  if (!actor) return { animating: false };
  const animating =
    actor.scale_x !== 1 || actor.scale_y !== 1 || actor.translation_x !== 0 || actor.translation_y !== 0;
  return { id: actor.get_meta_window()?.get_stable_sequence(), animating };
}

export function describeWindow(window: Meta.Window, openedByHover: boolean): ShellWindow {
  const onXwayland = window.get_client_type() === Meta.WindowClientType.X11;
  const frame = window.get_frame_rect();
  return {
    id: window.get_stable_sequence(),
    type: TYPE_NAMES.get(window.get_window_type()) ?? 'NORMAL',
    title: window.get_title() ?? '',
    class: window.get_wm_class() ?? '',
    instance: window.get_wm_class_instance() ?? '',
    pid: window.get_pid() > 0 ? window.get_pid() : undefined,
    parent: window.get_transient_for()?.get_stable_sequence(),
    visible: !window.is_hidden(),
    openedByHover,
    frozen: !window.is_alive,
    frame: boxOf(frame),
    // The buffer of a window on Xwayland includes the title bar that the Shell draws for it.
    surface: boxOf(onXwayland && window.decorated ? window.frame_rect_to_client_rect(frame) : window.get_buffer_rect()),
    // The description, such as "0x600003", is the only place where JavaScript can read this id.
    xid: onXwayland ? Number.parseInt(window.get_description(), 16) : undefined,
  };
}

export function activate(id: number): void {
  const window = windowWithId(id);
  if (window) Main.activateWindow(window);
}

export const raise = (id: number): void => windowWithId(id)?.raise();

export const minimize = (id: number): void => windowWithId(id)?.minimize();

export const maximize = (id: number): void => windowWithId(id)?.maximize(Meta.MaximizeFlags.BOTH);

export const close = (id: number): void => windowWithId(id)?.delete(global.display.get_current_time_roundtrip());

export const move = (id: number, { x, y }: Point): void => windowWithId(id)?.move_frame(true, x, y);
