// A scripted person: xdotool for hands and pyatspi for eyes, so that nothing here depends on the engine.
import { fileURLToPath } from 'node:url';
import type { TestDesktop } from './desktop.ts';
import { sleep, until } from './wait.ts';

export interface Widget {
  role: string;
  name: string;
  text: string;
  focused: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Description {
  role?: string | RegExp;
  name?: string | RegExp;
  text?: string | RegExp;
  focused?: boolean;
  /** Of several that fit, the one closest to this other widget, its own row first. */
  near?: Description;
}

type Spot = { x: number; y: number; width?: number; height?: number };
type Aim = Description | Spot;

const EYES = fileURLToPath(new URL('eyes.py', import.meta.url));
const GLIDE_STEPS = 4;

const centre = ({ x, y, width = 0, height = 0 }: Spot) => ({
  x: Math.floor(x + width / 2),
  y: Math.floor(y + height / 2),
});

function choose(widgets: Widget[], { near, ...wanted }: Description): Widget | undefined {
  const fitting = widgets.filter((widget) =>
    Object.entries(wanted).every(([key, value]) =>
      value instanceof RegExp ? value.test(widget[key]) : value === widget[key],
    ),
  );
  if (!near) return fitting[0];
  const anchor = choose(widgets, near);
  if (!anchor) return undefined;
  const away = (it: Widget) => Math.abs(it.x - anchor.x) + 100 * Math.abs(centre(it).y - centre(anchor).y);
  return fitting.sort((a, b) => away(a) - away(b))[0];
}

/** `pauseMs` follows each action, `restMs` precedes each press of a button, and `keyMs` lies between keys. */
export function createPerson(desktop: Pick<TestDesktop, 'run'>, { pauseMs = 350, restMs = 150, keyMs = 30 } = {}) {
  const xdotool = (...args: (string | number)[]) => desktop.run('xdotool', ...args);
  const act = async (...args: (string | number)[]) => {
    await xdotool(...args);
    await sleep(pauseMs);
  };

  const look = async (): Promise<Widget[]> => JSON.parse(await desktop.run('/usr/bin/python3', EYES));
  const see = (description: Description) =>
    until(
      JSON.stringify(description, (_, value) => (value instanceof RegExp ? `${value}` : value)),
      async () => choose(await look(), description),
    );
  const pointOf = async (aim: Aim) => centre('x' in aim ? aim : await see(aim));

  async function position() {
    const [x, y] = (await xdotool('getmouselocation')).split(' ').map((part) => Number(part.slice(2)));
    return { x, y };
  }

  async function moveTo(aim: Aim) {
    const [to, from] = [await pointOf(aim), await position()];
    const path = Array.from({ length: GLIDE_STEPS }, (_, i) => (i + 1) / GLIDE_STEPS).flatMap((part) => [
      ...['mousemove', Math.round(from.x + (to.x - from.x) * part), Math.round(from.y + (to.y - from.y) * part)],
      ...['sleep', 0.015],
    ]);
    await xdotool(...path);
    await sleep(restMs);
  }

  async function click(aim: Aim, { button = 1, count = 1, holding = [] as string[] } = {}) {
    await moveTo(aim);
    const hold = (verb: string) => holding.flatMap((key) => [verb, key]);
    await act(...hold('keydown'), 'click', '--repeat', count, '--delay', 60, button, ...hold('keyup'));
  }

  // xdotool lends a key to a foreign character for an instant only, which a busy app misses. So they get keys first.
  async function addKeys(text: string) {
    const keysyms = [...new Set(text)]
      .map((char) => char.codePointAt(0) as number)
      .filter((code) => code > 0x7e)
      .map((code) => `0x${(code > 0xff ? 0x1000000 + code : code).toString(16)}`);
    if (!keysyms.length) return;
    const free = [...(await desktop.run('xmodmap', '-pke')).matchAll(/(\d+) =$/gm)].map(([, code]) => code).slice(1);
    const bindings = free.flatMap((code, i) =>
      keysyms[i] ? ['-e', `keycode ${code} = ${keysyms[i]} ${keysyms[i]}`] : [],
    );
    await desktop.run('xmodmap', ...bindings);
    await sleep(pauseMs);
  }

  return {
    look,
    see,
    position,
    moveTo,
    click,
    doubleClick: (aim: Aim) => click(aim, { count: 2 }),
    rightClick: (aim: Aim) => click(aim, { button: 3 }),
    press: (...chords: string[]) => act('key', '--delay', 2 * keyMs, ...chords),

    async hover(aim: Aim) {
      await moveTo(aim);
      await sleep(2 * pauseMs);
    },

    async type(text: string) {
      await addKeys(text);
      await act('type', '--delay', 2 * keyMs, '--', text);
    },

    async scroll(aim: Aim, direction: 'up' | 'down' | 'left' | 'right', notches: number) {
      await click(aim, { button: { up: 4, down: 5, left: 6, right: 7 }[direction], count: notches });
    },

    async drag(from: Aim, to: Aim) {
      const end = await pointOf(to);
      await moveTo(from);
      await act('mousedown', 1);
      await moveTo({ x: end.x - 2, y: end.y });
      await act('mousemove', end.x, end.y, 'sleep', 0.2, 'mouseup', 1);
    },
  };
}
