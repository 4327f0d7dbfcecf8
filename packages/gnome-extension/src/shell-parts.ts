// The parts of the Shell that lie over the windows: the top bar, a dock, a notification, the overview, a menu.
import type Clutter from 'gi://Clutter';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import type { Box, ShellPart } from './protocol.ts';
import { actorAt } from './windows.ts';

/** Windows are numbered from 1, so they never get this far. */
const FIRST_PART_ID = 2 ** 30;
export const MODAL_PART_ID = FIRST_PART_ID;

/** The overview, or a menu or dialog of the Shell's, gets all input while it is open. */
export const shellIsModal = (): boolean => Main.modalCount > 0 || Main.overview.visible;

/** The actors that the Shell and other extensions have put over the windows. */
export const partActors = (): Clutter.Actor[] =>
  Main.layoutManager._trackedActors.filter((it) => it.affectsInputRegion).map((it) => it.actor);

function describePart(actor: Clutter.Actor, index: number): ShellPart[] {
  if (!actor.mapped) return [];
  const [x = 0, y = 0] = actor.get_transformed_position().map(Math.round);
  const [width = 0, height = 0] = actor.get_transformed_size().map(Math.round);
  if (!(width > 1 && height > 1)) return [];
  // Some are empty containers as large as the screen, which take no clicks.
  const inMiddle = actorAt({ x: x + width / 2, y: y + height / 2 });
  if (!inMiddle || !actor.contains(inMiddle)) return [];
  const name = actor === Main.layoutManager.panelBox ? 'Top bar' : 'GNOME Shell';
  return [{ id: FIRST_PART_ID + 1 + index, name, box: { x, y, width, height } }];
}

export const shellParts = (screen: Box): ShellPart[] =>
  shellIsModal() ? [{ id: MODAL_PART_ID, name: 'GNOME Shell', box: screen }] : partActors().flatMap(describePart);
