// The person's mouse and keyboard: devices of the tests' own extension, which Reprise cannot tell from real ones.
import { sleep } from '../../support/wait.ts';
import type { GnomeDesktop } from './desktop.ts';

const MODIFIERS = { ctrl: 'Control_L', shift: 'Shift_L', alt: 'Alt_L', super: 'Super_L' };

export function createHands({ inShell }: GnomeDesktop, { keyMs = 25 } = {}) {
  const move = ({ x, y }) => inShell(({ mouse, now }, x, y) => mouse.notify_absolute_motion(now(), x, y), x, y);
  const button = (number: number, down: boolean) =>
    inShell(({ mouse, now }, number, down) => mouse.notify_button(now(), number, Number(down)), number, down);

  /** A key by the name of its keysym, by its character, or by the kernel's number for its place. */
  async function key(name: string | number, down: boolean) {
    const send = ({ Clutter, keyboard, now }, name, down) =>
      typeof name === 'number'
        ? keyboard.notify_key(now(), name, Number(down))
        : keyboard.notify_keyval(now(), Clutter[`KEY_${name}`] ?? name.codePointAt(0), Number(down));
    await inShell(send, MODIFIERS[name] ?? name, down);
    await sleep(keyMs);
  }

  async function chord(...names: (string | number)[]) {
    for (const name of names) await key(name, true);
    for (const name of names.toReversed()) await key(name, false);
  }

  return {
    move,
    button,
    key,
    chord,
    position: () => inShell(() => ({ x: global.get_pointer()[0], y: global.get_pointer()[1] })),
    wheelDown: () => inShell(({ mouse, now }) => mouse.notify_discrete_scroll(now(), 1, 1)),

    async click(point, number = 1) {
      await move(point);
      await button(number, true);
      await sleep(keyMs);
      await button(number, false);
      await sleep(keyMs);
    },

    /** Characters of the active layout. */
    async type(text: string) {
      for (const char of text) await chord(char);
    },
  };
}
