// A scripted person on GNOME. They see with pyatspi and a fixed table of origins, so nothing here depends on the engine.
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { sleep, until } from '../../support/wait.ts';
import type { GnomeDesktop } from './desktop.ts';
import { createHands } from './hands.ts';

export const EYES = fileURLToPath(new URL('eyes.py', import.meta.url));
const PAUSE_MS = 400;
const REST_MS = 250;
const DRAG_STEPS = 4;

function originOf(widget, windows, scale: number) {
  if (widget.onScreen) return { x: 0, y: 0 };
  const popup = windows.find((it) => it.popup);
  const { frame, buffer } = windows.find((it) => it.title && widget.window.startsWith(it.title)) ?? popup;
  if (widget.toolkit === 'qt') return { x: frame.x + scale, y: frame.y + 39 * scale };
  if (widget.toolkit === 'gtk3' && widget.menu) return popup.buffer;
  if (widget.toolkit !== 'gtk4') return buffer;
  return widget.menu ? { x: popup.buffer.x - widget.menu.x * scale, y: popup.buffer.y - widget.menu.y * scale } : frame;
}

/** `scale` is the number of the Shell's pixels in one of an app's. */
export function createPerson(gnome: GnomeDesktop, scale = 1) {
  const hands = createHands(gnome);

  /** The middle of the first widget that has these properties. */
  const see = (wanted) =>
    until(JSON.stringify(wanted), async () => {
      const onXwayland = (await gnome.windows()).filter((it) => it.onXwayland).map((it) => it.pid);
      const widgets = JSON.parse(await gnome.run('python3', EYES, ...onXwayland));
      const widget = widgets.find((it) => Object.entries(wanted).every(([key, value]) => it[key] === value));
      const windows = await gnome.windows();
      if (widget.menu && !windows.some((it) => it.popup)) return undefined;
      const { x, y } = originOf(widget, windows, scale);
      return { x: x + (widget.x + (widget.width >> 1)) * scale, y: y + (widget.y + (widget.height >> 1)) * scale };
    });

  /** An app lists a menu before the Shell shows it, so the person looks again until the pointer rests on the target. */
  async function moveTo(aim) {
    const look = async () => ('x' in aim ? aim : see(aim));
    for (let to = await look(); ; ) {
      await hands.move({ x: to.x - 2, y: to.y });
      await hands.move(to);
      await sleep(REST_MS);
      const now = await look();
      if (isDeepStrictEqual(now, to)) return to;
      to = now;
    }
  }

  const thenPause = (action: Promise<unknown>) => action.then(() => sleep(PAUSE_MS));

  return {
    see,
    hover: (aim) => thenPause(moveTo(aim)),
    click: async (aim, button = 1) => thenPause(hands.click(await moveTo(aim), button)),
    type: (text: string) => thenPause(hands.type(text)),
    press: (chord: string) => thenPause(hands.chord(...chord.split('+'))),

    async drag(from, to) {
      const start = await moveTo(from);
      await hands.button(1, true);
      // Each look waits for the app, which has to begin the drag and to accept it.
      for (let step = 1; step < DRAG_STEPS; step++) {
        const end = await see(to);
        const along = (axis: string) => Math.round(start[axis] + ((end[axis] - start[axis]) * step) / DRAG_STEPS);
        await hands.move({ x: along('x'), y: along('y') });
      }
      // Chromium accepts a drop only some movements after the pointer has come onto the target.
      for (let i = 0; i < 3; i++) await moveTo(to);
      await thenPause(hands.button(1, false));
    },
  };
}
