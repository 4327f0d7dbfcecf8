// Turns the events that the extension saw into the port's `InputEvent`s.
import type { SeenEvent } from '@reprise/gnome-extension/protocol';
import type { Button, Modifier } from '@reprise/schema';
import { ComposeSequence } from '../../keyboard/compose.ts';
import { chordOf, isForeign, type KeyMeaning, US_KEYS } from '../../keyboard/key-meaning.ts';
import { charOf, isModifier, keysymOf, nameOf, withCase } from '../../keyboard/keysyms.ts';
import type { InputEvent } from '../../ports/display.ts';
import { BUTTONS } from '../input/pointer.ts';

/** Clutter sets the bit of Mod4 for Super, and sometimes a bit of its own. */
const MODIFIER_MASKS: Record<Modifier, number> = { ctrl: 1 << 2, alt: 1 << 3, shift: 1, super: (1 << 6) | (1 << 26) };
const BUTTON_NAMES = new Map(Object.entries(BUTTONS).map(([name, number]) => [number, name as Button]));

type KeyEvent = Extract<SeenEvent, { type: 'key' }>;

/** The Shell gives only the keysym that the modifiers chose, so the key's own is worked back from that. */
function hotkeyOf({ keysym, keycode }: KeyEvent, modifiers: Modifier[]): string {
  const char = charOf(keysym) ?? '';
  const isLetter = withCase(char, 'lower') !== withCase(char, 'upper');
  const latin = isForeign(keysym) ? US_KEYS.get(keycode) : undefined;
  if (latin || isLetter) return chordOf(modifiers, latin ?? keysymOf(withCase(char, 'lower')), 0);
  // Shift is part of a symbol such as "+", and not of the chord.
  return chordOf(char.trim() ? modifiers.filter((it) => it !== 'shift') : modifiers, keysym, 0);
}

export class EventDecoder {
  readonly #compose: ComposeSequence;
  /** The Super key, while it is down and nothing else has happened. */
  #tapping?: number;
  /** Text that an input method has not finished, and that the app keeps if the caret leaves. */
  #unfinished?: InputEvent;

  constructor(env: NodeJS.ProcessEnv) {
    this.#compose = new ComposeSequence(env);
  }

  decode(event: SeenEvent): InputEvent[] {
    const modifiers = (Object.keys(MODIFIER_MASKS) as Modifier[]).filter((it) => event.modifiers & MODIFIER_MASKS[it]);
    const common = { time: event.time, point: event.point, modifiers };
    if (event.type === 'motion') return [{ ...common, type: 'motion' }];
    if (event.type === 'text') {
      const text: InputEvent[] = event.text ? [{ ...common, type: 'text', text: event.text }] : [];
      this.#unfinished = event.unfinished ? text[0] : undefined;
      return event.unfinished ? [] : text;
    }
    if (event.type === 'key') {
      const meaning = event.down ? this.#pressed(event, modifiers) : this.#released(event);
      return meaning ? [{ ...common, ...meaning }] : [];
    }
    this.#tapping = undefined;
    this.#compose.reset();
    if (event.type === 'wheel') return [{ ...common, type: 'wheel', direction: event.direction }];
    const button = BUTTON_NAMES.get(event.button);
    return button ? [...this.takeUnfinished(), { ...common, type: 'button', button, down: event.down }] : [];
  }

  /** To be called when the caret leaves, as it does at a click and at the end. */
  takeUnfinished(): InputEvent[] {
    const text = this.#unfinished;
    this.#unfinished = undefined;
    return text ? [text] : [];
  }

  #pressed(event: KeyEvent, modifiers: Modifier[]): KeyMeaning | undefined {
    const { keysym, keycode } = event;
    const isSuper = nameOf(keysym).startsWith('Super_');
    if (keycode !== this.#tapping) this.#tapping = isSuper && !modifiers.length ? keycode : undefined;
    if (!keysym || isModifier(keysym)) return undefined;
    if (modifiers.every((it) => it === 'shift')) {
      const text = this.#compose.feed(keysym) ?? charOf(keysym);
      if (text !== undefined) return text ? { type: 'text', text } : undefined;
    }
    this.#compose.reset();
    return { type: 'key', keys: hotkeyOf(event, modifiers) };
  }

  #released({ keycode }: KeyEvent): KeyMeaning | undefined {
    if (keycode !== this.#tapping) return undefined;
    this.#tapping = undefined;
    return { type: 'key', keys: 'super' };
  }
}
