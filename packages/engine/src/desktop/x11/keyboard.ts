// Types text and presses chords, whatever the layout, the locks and the input method.
import type { Modifier } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { Progress } from '../../progress.ts';
import { parseChord } from '../keyboard/chord.ts';
import { charOf } from '../keyboard/keysyms.ts';
import type { TypeOptions } from '../ports/display.ts';
import { type Changes, type CoreKeyboard, noteKeyboard, restoreKeyboard } from './journal.ts';
import { type Key, type Keymap, LOCK, SHIFT } from './keymap.ts';
import type { Pinger } from './ping.ts';
import { type Batch, keysymsOf, layoutStrokes, planBatches, type Reach, type Stroke, spareKeys } from './strokes.ts';
import { endTurn, takeTurn } from './turns.ts';
import type { Locks, Xkb } from './xkb.ts';
import type { Sender } from './xtest.ts';

const LIFT_MS = 1500;
const TIDY_MS = 2000;
const UNUSED_KEYCODE = 8;
const ALT_PAUSES = 3;
const ALT_PAUSE_MS = 10;

/** The keyboard as one piece of typing finds it. */
interface Setting {
  /** The map that apps read keys with. */
  keymap: Keymap;
  /** The map that turns this keyboard's keys into modifiers. */
  ownMap: Keymap;
  locks: Locks;
  reach: Reach;
}

interface Job extends TypeOptions {
  keysyms: number[];
  /** Whether an input method would take these keys for itself. */
  composable: boolean;
  /** Sends one batch, and returns the group that is locked afterwards. */
  send(batch: Batch, setting: Setting, group: number): Promise<number>;
}

export class Keyboard {
  constructor(
    private readonly sender: Sender,
    private readonly xkb: Xkb,
    private readonly core: CoreKeyboard,
    private readonly pinger: Pinger,
    private readonly own: boolean,
  ) {}

  async type(progress: Progress, text: string, options: TypeOptions): Promise<void> {
    const send: Job['send'] = async ({ strokes }, setting, locked) => {
      let [group, mods] = [locked, 0];
      for (const stroke of strokes) {
        group = this.enterGroup(setting, group, stroke);
        mods = this.shiftTo(setting.ownMap, mods, stroke.mods);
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
    const chord = parseChord(keys);
    if (typeof chord === 'string') throw new Failure('invalid_param', chord);
    const { modifiers, keysym } = chord;
    const { count = 1, holdMs = 0 } = options;
    const opensMenu = modifiers.join() === 'alt' && keysym !== undefined && charOf(keysym) !== undefined;
    const strike = async (ownMap: Keymap, stroke?: Stroke) => {
      this.shiftTo(ownMap, 0, ownMap.maskOf(modifiers) | (stroke?.mods ?? 0));
      if (stroke && opensMenu) await this.letAltArrive(progress, options.window);
      if (stroke) this.sender.key(stroke.keycode, true);
      if (holdMs) await Promise.all([this.sender.connection.sync(), progress.sleep(holdMs)]);
      this.sender.releaseKeys();
    };
    const send: Job['send'] = async ({ strokes }, setting, locked) => {
      const group = this.enterGroup(setting, locked, strokes[0] as Stroke);
      for (const stroke of strokes) await strike(setting.ownMap, stroke);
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
      for (let i = 0; i < count; i++) await strike(ownMap);
    } finally {
      this.sender.releaseKeys();
    }
    await this.sender.connection.sync();
  }

  /** Holds exactly these modifiers during a pointer action. */
  async holding(progress: Progress, modifiers: Modifier[], act: () => Promise<void>): Promise<void> {
    await this.handsOff(progress);
    const keymap = modifiers.length ? await this.xkb.keymap() : undefined;
    if (keymap) this.shiftTo(keymap, 0, keymap.maskOf(modifiers));
    try {
      await act();
    } finally {
      this.sender.releaseKeys();
    }
    if (keymap) await this.sender.connection.sync();
  }

  /** Whether the app had taken the last keys by the deadline. */
  private async run(progress: Progress, job: Job): Promise<boolean> {
    progress.check();
    if (!job.keysyms.length) return true;
    const { connection } = this.sender;
    if (!(await takeTurn(progress, connection, 'keyboard'))) {
      throw new Failure('pointer_unavailable', 'Another agent or run kept the keyboard busy');
    }
    const changes: Changes = {};
    let unread = false;
    try {
      await restoreKeyboard(this.core);
      const setting = await this.survey(progress);
      const { keymap, locks, reach } = setting;
      const spares = spareKeys(keymap);
      const batches = planBatches(job.keysyms, layoutStrokes(keymap, reach), spares, reach);
      if (batches.some((batch) => batch.bindings)) changes.keys = spares.map((it) => [it, keymap.keys.get(it) as Key]);
      const regroups = batches.some(({ strokes }) => strokes.some(({ group }) => group !== locks.group));
      if (reach.locked !== locks.mods || regroups) changes.locks = locks;
      const engine = job.composable ? await this.core.inputMethod.inTheWay() : undefined;
      if (engine) changes.engine = engine;
      const changed = Object.keys(changes).length > 0;
      if (changed) {
        await noteKeyboard(this.core, changes);
        await this.core.connection.sync();
      } else endTurn(connection, 'keyboard');
      if (engine) await this.core.inputMethod.stepAside();
      if (changes.locks) this.xkb.lock({ mods: reach.locked, group: locks.group });

      let group = locks.group;
      for (const batch of batches) {
        if (unread) throw new Failure('app_not_responding', 'The app stopped taking keys');
        progress.check();
        if (batch.bindings) {
          await this.core.xkb.setKeys(keymap, batch.bindings);
          if (!(await this.pinger.mapTaken(progress, job.window)))
            throw new Failure('app_not_responding', 'The app stopped taking keys');
        }
        await job.guard?.();
        progress.check();
        unread = true;
        const keysSent = this.pinger.expectKeys(job.window, changes.keys !== undefined);
        try {
          group = await job.send(batch, setting, group);
          await connection.sync();
          // The first round trip may have brought keys that the relay has now sent again.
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
        // Keys that are still on their way would be read with the restored map.
        if (unread) await this.pinger.ping(new Progress(TIDY_MS), job.window);
        if (changes.engine) await this.pinger.rested(new Progress(TIDY_MS), job.window);
        if (changes.engine) await this.core.inputMethod.drained(new Progress(TIDY_MS));
        await restoreKeyboard(this.core);
      }
      endTurn(connection, 'keyboard');
    }
  }

  /**
   * While Qt serves a tree, it takes a plain key only after a round trip to the accessibility bus, and a shortcut at
   * once. An Alt that is overtaken so closes the menu that its letter opened. Nothing tells when that trip has ended.
   */
  private async letAltArrive(progress: Progress, window: number): Promise<void> {
    for (let i = 0; i < ALT_PAUSES; i++) {
      await this.sender.connection.sync();
      await this.pinger.ping(progress.within(0), window);
      await progress.sleep(ALT_PAUSE_MS);
    }
  }

  private async survey(progress: Progress): Promise<Setting> {
    // The keyboard takes over the map of the device that last sent a key. A release of no key makes that XTEST.
    this.sender.key(UNUSED_KEYCODE, false);
    const { locks, latched } = await this.handsOff(progress);
    if (latched) this.xkb.lock(locks);
    const ownMap = await this.xkb.keymap();
    if (this.own) {
      // Qt reads every keyboard's keys with the levels of the person's, so only spare keys give it capitals.
      const reach = { locked: locks.mods, groups: [locks.group], levels: false };
      return { keymap: await this.core.xkb.keymap(), ownMap, locks, reach };
    }
    const groups = new Set([locks.group, ...Array(ownMap.groups).keys()]);
    const reach = { locked: locks.mods & ~(LOCK | SHIFT), groups: [...groups], levels: true };
    return { keymap: ownMap, ownMap, locks, reach };
  }

  /** Waits for the person to lift the hotkey that started this, then releases what seems stuck. */
  private async handsOff(progress: Progress) {
    const patience = progress.within(LIFT_MS);
    let state = await this.xkb.state();
    while (state.held && !patience.expired) {
      await patience.sleep(10);
      state = await this.xkb.state();
    }
    if (!state.held) return state;
    const { modifierKeys } = await this.xkb.keymap();
    for (const keycode of await this.sender.keysDown()) if (modifierKeys.has(keycode)) this.sender.key(keycode, false);
    return this.xkb.state();
  }

  private enterGroup({ reach }: Setting, current: number, { group }: Stroke): number {
    if (group !== current) this.xkb.lock({ mods: reach.locked, group });
    return group;
  }

  /** Shift goes down last: on some layouts it turns the other modifier keys into something else. */
  private shiftTo(keymap: Keymap, from: number, to: number): number {
    if (from === to) return to;
    this.sender.releaseKeys();
    for (const name of ['ctrl', 'alt', 'super', 'level3', 'shift'] as const) {
      const modifier = keymap.modifier(name);
      if (modifier && to & modifier.mask) this.sender.key(modifier.keycode, true);
    }
    return to;
  }
}
