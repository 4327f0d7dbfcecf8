// The person's mouse and keyboard: devices of the tests' own extension, which Reprise cannot tell from real ones.
import { sleep } from '../../support/wait.ts';
import type { GnomeDesktop } from './desktop.ts';

const MODIFIERS = { ctrl: 'Control_L', shift: 'Shift_L', alt: 'Alt_L', super: 'Super_L' };

export function createHands({ inShell }: GnomeDesktop, { keyMs = 25 } = {}) {
  const move = ({ x, y }) => inShell(({ mouse, now }, x, y) => mouse.notify_absolute_motion(now(), x, y), x, y);

  /** A press and its release go in one call, because a busy machine would stretch them into a long press. */
  async function button(number: number, ...downs: boolean[]) {
    const send = ({ mouse, now }, number, downs) => {
      for (const down of downs) mouse.notify_button(now(), number, Number(down));
    };
    await inShell(send, number, downs);
    await sleep(keyMs);
  }

  /** Each key by the name of its keysym, by its character, or by the kernel's number for its place. */
  async function chord(...names: (string | number)[]) {
    const send = ({ Clutter, keyboard, now }, keys) => {
      const notify = (key, state) =>
        typeof key === 'number'
          ? keyboard.notify_key(now(), key, state)
          : keyboard.notify_keyval(now(), Clutter[`KEY_${key}`] ?? key.codePointAt(0), state);
      for (const key of keys) notify(key, Clutter.KeyState.PRESSED);
      for (const key of keys.reverse()) notify(key, Clutter.KeyState.RELEASED);
    };
    await inShell(
      send,
      names.map((name) => MODIFIERS[name] ?? name),
    );
    await sleep(keyMs);
  }

  return {
    move,
    button,
    chord,
    position: () => inShell(() => ({ x: global.get_pointer()[0], y: global.get_pointer()[1] })),

    async click(point, number = 1) {
      await move(point);
      await button(number, true, false);
    },

    /** Characters of the active layout. */
    async type(text: string) {
      for (const char of text) await chord(char);
    },
  };
}
