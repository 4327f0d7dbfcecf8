// Decodes key events into text, or into a chord that means the same on any layout.

import { ComposeSequence } from '../../keyboard/compose.ts';
import type { KeyMeaning } from '../../keyboard/key-meaning.ts';
import { chordOf, isForeign, US_KEYS } from '../../keyboard/key-meaning.ts';
import { charOf, isModifier, keysymOf, nameOf, withCase } from '../../keyboard/keysyms.ts';
import { type Key, type Keymap, LOCK, plainKey, SHIFT } from '../keymap/keymap.ts';

/** A key as the server makes it from the keysyms of a core ChangeKeyboardMapping. */
export function coreKey([first = 0, second = 0]: number[]): Key {
  if (!first && !second) return plainKey([]);
  const char = charOf(first) ?? '';
  const [lower, upper] = [keysymOf(withCase(char, 'lower')), keysymOf(withCase(char, 'upper'))];
  // The server knows the cases of the old keysyms only.
  const letter = lower !== upper && first < 0x1000000 && (!second || (first === lower && second === upper));
  return letter ? plainKey([lower, upper], true) : plainKey(second ? [first, second] : [first]);
}

export class KeyDecoder {
  private readonly composer: ComposeSequence;
  /** The Super key, while it is down and nothing else has happened. */
  private tapping?: number;

  constructor(env: NodeJS.ProcessEnv) {
    this.composer = new ComposeSequence(env);
  }

  /** `state` is the event's: modifiers and group from before the press. */
  press(keymap: Keymap, keycode: number, key: Key | undefined, state: number): KeyMeaning | undefined {
    const [mods, group] = [state & 0xff, (state >> 13) & 3];
    const modifiers = keymap.modifiersIn(mods);
    const plain = mods & ~keymap.maskOf(['ctrl', 'alt', 'super']);
    const keysym = keymap.keysym(key, plain, group);
    const isSuper = nameOf(keysym).startsWith('Super_');
    if (keycode !== this.tapping) this.tapping = isSuper && !modifiers.length ? keycode : undefined;
    if (!keysym || isModifier(keysym) || keymap.modifierKeys.has(keycode)) return undefined;
    if (plain === mods) {
      const text = this.composer.feed(keysym) ?? charOf(keysym);
      if (text !== undefined) return text ? { type: 'text', text } : undefined;
    }
    this.composer.reset();
    const inGroup = (it: number) => keymap.keysym(key, plain & ~LOCK & ~SHIFT, it);
    const latin = isForeign(inGroup(group)) ? [0, 1, 2, 3].find((it) => !isForeign(inGroup(it))) : group;
    const base = latin === undefined ? (US_KEYS.get(keycode) ?? inGroup(group)) : inGroup(latin);
    const shifted = latin === undefined ? base : keymap.keysym(key, plain & ~LOCK, latin);
    return { type: 'key', keys: chordOf(modifiers, base, shifted) };
  }

  release(keycode: number): KeyMeaning | undefined {
    if (keycode !== this.tapping) return undefined;
    this.tapping = undefined;
    return { type: 'key', keys: 'super' };
  }

  /** A press of a button ends a half-typed sequence, and makes Super part of a click. */
  interrupt(): void {
    this.tapping = undefined;
    this.composer.reset();
  }
}
