// Types text and presses chords, whatever the layout, Caps Lock and the input method.
import { isDeepStrictEqual } from 'node:util';
import type { KeyboardState, SentEvent } from '@reprise/gnome-extension/protocol';
import type { Modifier } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import { Progress } from '../../../progress.ts';
import { requireChord } from '../../keyboard/chord.ts';
import { keysymsOf } from '../../keyboard/keysyms.ts';
import { isMenuMnemonic, letAltArrive } from '../../keyboard/menu-mnemonic.ts';
import type { TypeOptions, Windows } from '../../ports/display.ts';
import type { DesktopSettings } from '../../settings.ts';
import { ignoreUnavailable, type ShellConnection } from '../connection.ts';
import { type Batch, isOnEveryLayout, isOnUsLayout, planBatches } from './batches.ts';
import { sendAll, sendWithoutProof } from './send.ts';

const MODIFIERS_UP_MS = 1500;
const CLEAN_UP_MS = 2000;
const MODIFIER_KEYSYMS: Record<Modifier, number> = { ctrl: 0xffe3, alt: 0xffe9, super: 0xffeb, shift: 0xffe1 };

const key = (keysym: number, down: boolean): SentEvent => ({ type: 'key', keysym, down });
const tap = (keysym: number): SentEvent[] => [key(keysym, true), key(keysym, false)];

/** What the Shell does not tell is which keys a layout has, so only plain US is trusted with characters. */
const canTypeAsItIs = (keysyms: number[], { source, capsLock }: KeyboardState): boolean =>
  keysyms.every(source === 'xkb:us' && !capsLock ? isOnUsLayout : isOnEveryLayout);

export class Keyboard {
  constructor(
    private readonly shell: ShellConnection,
    private readonly ping: Windows['ping'],
    private readonly settings: DesktopSettings,
  ) {}

  async type(progress: Progress, text: string, options: TypeOptions): Promise<void> {
    // An input method that is left on takes keys for itself, so their arrival cannot be required.
    const send = this.settings.REPRISE_IBUS_BYPASS ? sendAll : sendWithoutProof;
    const taken = await this.#run(progress, keysymsOf(text), options, (batch) => send(this.shell, batch.flatMap(tap)));
    if (!taken) throw new Failure('app_not_responding', 'The app did not take the typed text in time');
  }

  async press(progress: Progress, keys: string, options: TypeOptions & { count?: number; holdMs?: number }) {
    const chord = requireChord(keys);
    const { modifiers, keysym } = chord;
    const { count = 1, holdMs = 0 } = options;
    const pressKey = async () => {
      if (keysym === undefined) return progress.sleep(holdMs);
      if (isMenuMnemonic(chord)) await letAltArrive(progress, (soon) => this.ping(soon, options.window));
      if (!holdMs) return sendWithoutProof(this.shell, tap(keysym));
      await sendWithoutProof(this.shell, [key(keysym, true)]);
      await progress.sleep(holdMs).finally(() => sendWithoutProof(this.shell, [key(keysym, false)]));
    };
    const pressChord = async (times: number) => {
      for (let i = 0; i < times; i++) {
        progress.check();
        await this.#holding(modifiers, pressKey);
      }
    };
    if (keysym !== undefined) {
      await this.#run(progress, Array(count).fill(keysym), options, (batch) => pressChord(batch.length));
      return;
    }
    await options.guard?.();
    await pressChord(count);
  }

  /** Holds exactly these modifiers during a pointer action. */
  async withModifiers(progress: Progress, modifiers: Modifier[], act: () => Promise<void>): Promise<void> {
    await this.#waitForModifiersUp(progress);
    await this.#holding(modifiers, act);
  }

  /** The modifiers must be seen to arrive first. Without its Control, Ctrl+A would replace a selection with an "a". */
  async #holding(modifiers: Modifier[], act: () => Promise<void>): Promise<void> {
    if (!modifiers.length) return act();
    // Shift goes down last, because on some layouts it turns the other modifier keys into something else.
    const keysyms = Object.entries(MODIFIER_KEYSYMS).flatMap(([name, it]) =>
      modifiers.includes(name as Modifier) ? it : [],
    );
    try {
      await sendAll(
        this.shell,
        keysyms.map((it) => key(it, true)),
      );
      await act();
    } finally {
      await sendWithoutProof(
        this.shell,
        keysyms.toReversed().map((it) => key(it, false)),
      ).catch(ignoreUnavailable);
    }
  }

  /** Whether the app had taken the last keys by the deadline. */
  async #run(
    progress: Progress,
    keysyms: number[],
    { window, guard }: TypeOptions,
    send: (keysyms: number[]) => Promise<void>,
  ): Promise<boolean> {
    progress.check();
    const state = await this.#waitForModifiersUp(progress);
    const switchesLayout = !canTypeAsItIs(keysyms, state);
    const { REPRISE_IBUS_BYPASS: bypass, REPRISE_IBUS_ENGINE: plainEngine } = this.settings;
    const engine = bypass && state.source.startsWith('ibus:') ? plainEngine : undefined;
    const responds = async (within: Progress) => (await this.ping(within, window)) !== 'silent';
    let loaded: Batch['keys'] | undefined;
    let unread = false;
    try {
      for (const batch of planBatches(keysyms)) {
        if (unread) throw new Failure('app_not_responding', 'The app stopped taking keys');
        if (switchesLayout && !isDeepStrictEqual(loaded, batch.keys)) {
          loaded = batch.keys;
          await this.shell.call('useLayout', { keys: batch.keys, engine });
          if (!(await responds(progress))) throw new Failure('app_not_responding', 'The app stopped taking keys');
        }
        await guard?.();
        progress.check();
        unread = true;
        await send(batch.keysyms);
        unread = !(await responds(progress));
      }
      return !unread;
    } finally {
      // An app on Xwayland decodes a key with the layout of the moment at which it reads the key.
      if (loaded && unread) await responds(new Progress(CLEAN_UP_MS)).catch(ignoreUnavailable);
      if (loaded) await this.shell.call('restoreLayout').catch(ignoreUnavailable);
    }
  }

  /** The person may still hold the hotkey that started the run. The Shell cannot release a real key for them. */
  async #waitForModifiersUp(progress: Progress): Promise<KeyboardState> {
    const deadline = progress.renewed(MODIFIERS_UP_MS);
    for (;;) {
      const state = await this.shell.call('keyboard');
      if (!state.modifierHeld) return state;
      if (deadline.expired)
        throw new Failure('stopped_by_person', 'Shift, Ctrl, Alt or Super is held down, so no input was sent');
      await deadline.sleep(10);
    }
  }
}
