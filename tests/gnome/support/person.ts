// A scripted person on GNOME. They see with pyatspi and a fixed table of origins, so nothing here depends on the engine.
import { fileURLToPath } from 'node:url';
import { sleep, until } from '../../support/wait.ts';
import type { GnomeDesktop } from './desktop.ts';
import { createHands } from './hands.ts';

const EYES = fileURLToPath(new URL('eyes.py', import.meta.url));
const PAUSE_MS = 400;
const REST_MS = 250;
const GLIDE_STEPS = 4;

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
      const { x, y } = originOf(widget, await gnome.windows(), scale);
      return { x: x + (widget.x + (widget.width >> 1)) * scale, y: y + (widget.y + (widget.height >> 1)) * scale };
    });

  async function moveTo(aim) {
    const [to, from] = ['x' in aim ? aim : await see(aim), await hands.position()];
    for (let step = 1; step <= GLIDE_STEPS; step++) {
      const along = (axis: string) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / GLIDE_STEPS);
      await hands.move({ x: along('x'), y: along('y') });
      await sleep(20);
    }
    await sleep(REST_MS);
    return to;
  }

  const thenPause = (action: Promise<unknown>) => action.then(() => sleep(PAUSE_MS));

  return {
    see,
    hover: (aim) => thenPause(moveTo(aim)),
    click: async (aim, button = 1) => thenPause(hands.click(await moveTo(aim), button)),
    type: (text: string) => thenPause(hands.type(text)),
    press: (chord: string) => thenPause(hands.chord(...chord.split('+'))),

    async drag(from, to) {
      const end = 'x' in to ? to : await see(to);
      await moveTo(from);
      await hands.button(1, true);
      await moveTo({ x: end.x - 2, y: end.y });
      await moveTo(end);
      await thenPause(hands.button(1, false));
    },
  };
}
