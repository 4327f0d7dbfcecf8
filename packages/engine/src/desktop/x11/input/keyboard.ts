// Types text and presses chords, whatever the layout, the locks and the input method.

import type { Modifier } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import { Progress } from '../../../progress.ts';
import { requireChord } from '../../keyboard/chord.ts';
import { charOf, keysymsOf } from '../../keyboard/keysyms.ts';
import { isMenuMnemonic, letAltArrive } from '../../keyboard/menu-mnemonic.ts';
import type { TypeOptions } from '../../ports/display.ts';
import { type Key, type Keymap, LOCK, SHIFT } from '../keymap/keymap.ts';
import type { Locks, Xkb } from '../keymap/xkb.ts';
import { acquireMutex, releaseMutex } from '../server/mutex.ts';
import type { Pinger } from '../windows/ping.ts';
import type { Batch, Stroke, StrokeLimits } from './strokes.ts';
import { layoutStrokes, planBatches, spareKeys } from './strokes.ts';
import { type CoreKeyboard, type KeyboardUndo, restoreKeyboard, saveKeyboardUndo } from './undo.ts';
import type { XtestSender } from './xtest.ts';

const MODIFIERS_UP_MS = 1500;
const CLEAN_UP_MS = 2000;
const UNUSED_KEYCODE = 8;

/** The keyboard's maps and locks at the start of a typing job. */
interface KeyboardState {
  /** The map that apps read keys with. */
  keymap: Keymap;
  /** The map that turns this keyboard's keys into modifiers. */
  ownMap: Keymap;
  locks: Locks;
  limits: StrokeLimits;
}

interface TypingJob extends TypeOptions {
  keysyms: number[];
  /** Whether an input method would turn these keys into other text. */
  composable: boolean;
  /** Sends one batch, and returns the group that is locked afterwards. */
  send(batch: Batch, state: KeyboardState, group: number): Promise<number>;
}

export class Keyboard {
  constructor(
    private readonly sender: XtestSender,
    private readonly xkb: Xkb,
    private readonly core: CoreKeyboard,
    private readonly pinger: Pinger,
    private readonly own: boolean,
  ) {}

  async type(progress: Progress, text: string, options: TypeOptions): Promise<void> {
    const send: TypingJob['send'] = async ({ strokes }, state, locked) => {
      let [group, mods] = [locked, 0];
      for (const stroke of strokes) {
        group = this.enterGroup(state, group, stroke);
        mods = this.holdModifiers(state.ownMap, mods, stroke.mods);
        this.sender.key(stroke.keycode, true);
        this.sender.key(stroke.keycode, false);
      }
      this.sender.releaseKeys();
      return group;
    };
    const taken = await this.run(progress, { ...options, keysyms: keysymsOf(text), composable: true, send });
    if (!taken) throw new Failure('app_not_responding', 'The app did not take the typed text in time');
  }

  async press(progress: Progress, keys: string, options: TypeOptions & { count?: number; holdMs?: number }) {
    const chord = requireChord(keys);
    const { modifiers, keysym } = chord;
    const { count = 1, holdMs = 0 } = options;
    const ping = (soon: Progress) => this.sender.connection.sync().then(() => this.pinger.ping(soon, options.window));
    const pressChord = async (ownMap: Keymap, stroke?: Stroke) => {
      this.holdModifiers(ownMap, 0, ownMap.maskOf(modifiers) | (stroke?.mods ?? 0));
      if (stroke && isMenuMnemonic(chord)) await letAltArrive(progress, ping);
      if (stroke) this.sender.key(stroke.keycode, true);
      if (holdMs) await Promise.all([this.sender.connection.sync(), progress.sleep(holdMs)]);
      this.sender.releaseKeys();
    };
    const send: TypingJob['send'] = async ({ strokes }, state, locked) => {
      const group = this.enterGroup(state, locked, strokes[0] as Stroke);
      for (const stroke of strokes) await pressChord(state.ownMap, stroke);
      return group;
    };
    if (keysym !== undefined) {
      const composable = modifiers.every((it) => it === 'shift') && charOf(keysym) !== undefined;
      await this.run(progress, { ...options, keysyms: Array(count).fill(keysym), composable, send });
      return;
    }
    await options.guard?.();
    const ownMap = await this.xkb.keymap();
    try {
      for (let i = 0; i < count; i++) await pressChord(ownMap);
    } finally {
      this.sender.releaseKeys();
    }
    await this.sender.connection.sync();
  }

  /** Holds exactly these modifiers during a pointer action. */
  async withModifiers(progress: Progress, modifiers: Modifier[], act: () => Promise<void>): Promise<void> {
    await this.waitForModifiersUp(progress);
    const keymap = modifiers.length ? await this.xkb.keymap() : undefined;
    if (keymap) this.holdModifiers(keymap, 0, keymap.maskOf(modifiers));
    try {
      await act();
    } finally {
      this.sender.releaseKeys();
    }
    if (keymap) await this.sender.connection.sync();
  }

  /** Whether the app had taken the last keys by the deadline. */
  private async run(progress: Progress, job: TypingJob): Promise<boolean> {
    progress.check();
    if (!job.keysyms.length) return true;
    const { connection } = this.sender;
    if (!(await acquireMutex(progress, connection, 'keyboard'))) {
      throw new Failure('pointer_unavailable', 'Another agent or run kept the keyboard busy');
    }
    const changes: KeyboardUndo = {};
    let unread = false;
    try {
      await restoreKeyboard(this.core);
      const state = await this.readState(progress);
      const { keymap, locks, limits } = state;
      const spares = spareKeys(keymap);
      const batches = planBatches(job.keysyms, layoutStrokes(keymap, limits), spares, limits);
      if (batches.some((batch) => batch.bindings)) changes.keys = spares.map((it) => [it, keymap.keys.get(it) as Key]);
      const regroups = batches.some(({ strokes }) => strokes.some(({ group }) => group !== locks.group));
      if (limits.locked !== locks.mods || regroups) changes.locks = locks;
      const engine = job.composable ? await this.core.ibusBypass.engineToBypass() : undefined;
      if (engine) changes.engine = engine;
      const changed = Object.keys(changes).length > 0;
      if (changed) {
        await saveKeyboardUndo(this.core, changes);
        await this.core.connection.sync();
      } else releaseMutex(connection, 'keyboard');
      if (engine) await this.core.ibusBypass.switchToPlainEngine();
      if (changes.locks) this.xkb.lock({ mods: limits.locked, group: locks.group });

      let group = locks.group;
      for (const batch of batches) {
        if (unread) throw new Failure('app_not_responding', 'The app stopped taking keys');
        progress.check();
        if (batch.bindings) {
          await this.core.xkb.setKeys(keymap, batch.bindings);
          if (!(await this.pinger.keymapNoticed(progress, job.window)))
            throw new Failure('app_not_responding', 'The app stopped taking keys');
        }
        await job.guard?.();
        progress.check();
        unread = true;
        const keysSent = this.pinger.expectKeys(job.window, changes.keys !== undefined);
        try {
          group = await job.send(batch, state, group);
          await connection.sync();
          // During the first round trip `KeyRelay` may have sent keys again, and those need a round trip too.
          if (this.own) await connection.sync();
          unread = !(await keysSent.taken(progress));
        } finally {
          keysSent.forget();
        }
      }
      return !unread;
    } finally {
      this.sender.releaseKeys();
      if (Object.keys(changes).length && connection.open) {
        await connection.sync();
        // Wait for the app before restoring the keymap, or it would decode the remaining keys with the restored one.
        if (unread) await this.pinger.ping(new Progress(CLEAN_UP_MS), job.window);
        if (changes.engine) await this.pinger.waitUntilIdle(new Progress(CLEAN_UP_MS), job.window);
        if (changes.engine) await this.core.ibusBypass.drained(new Progress(CLEAN_UP_MS));
        await restoreKeyboard(this.core);
      }
      releaseMutex(connection, 'keyboard');
    }
  }

  private async readState(progress: Progress): Promise<KeyboardState> {
    // A master keyboard uses the keymap of the device that last sent a key. Releasing an unused key makes that the
    // XTEST device.
    this.sender.key(UNUSED_KEYCODE, false);
    const { locks, latched } = await this.waitForModifiersUp(progress);
    if (latched) this.xkb.lock(locks);
    const ownMap = await this.xkb.keymap();
    if (this.own) {
      // Qt applies the Shift state of the person's keyboard to every keyboard, so an agent types capitals through spare
      // keys.
      const limits = { locked: locks.mods, groups: [locks.group], levels: false };
      return { keymap: await this.core.xkb.keymap(), ownMap, locks, limits };
    }
    const groups = new Set([locks.group, ...Array(ownMap.groups).keys()]);
    const limits = { locked: locks.mods & ~(LOCK | SHIFT), groups: [...groups], levels: true };
    return { keymap: ownMap, ownMap, locks, limits };
  }

  /**
   * The person may still hold the hotkey that started the run. Waits for that, then releases modifiers that seem stuck.
   */
  private async waitForModifiersUp(progress: Progress) {
    const deadline = progress.within(MODIFIERS_UP_MS);
    let state = await this.xkb.state();
    while (state.held && !deadline.expired) {
      await deadline.sleep(10);
      state = await this.xkb.state();
    }
    if (!state.held) return state;
    const { modifierKeys } = await this.xkb.keymap();
    for (const keycode of await this.sender.keysDown()) if (modifierKeys.has(keycode)) this.sender.key(keycode, false);
    return this.xkb.state();
  }

  private enterGroup({ limits }: KeyboardState, current: number, { group }: Stroke): number {
    if (group !== current) this.xkb.lock({ mods: limits.locked, group });
    return group;
  }

  /** Shift goes down last: on some layouts it turns the other modifier keys into something else. */
  private holdModifiers(keymap: Keymap, from: number, to: number): number {
    if (from === to) return to;
    this.sender.releaseKeys();
    for (const name of ['ctrl', 'alt', 'super', 'level3', 'shift'] as const) {
      const modifier = keymap.modifier(name);
      if (modifier && to & modifier.mask) this.sender.key(modifier.keycode, true);
    }
    return to;
  }
}
