// The Shell sends only keys that the active layout has. For any other text it is given a layout made for that text.
import Clutter from 'gi://Clutter';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import { getIBusManager } from 'resource:///org/gnome/shell/misc/ibusManager.js';
import { getKeyboardManager } from 'resource:///org/gnome/shell/misc/keyboardManager.js';
import { getInputSourceManager } from 'resource:///org/gnome/shell/ui/status/keyboard.js';
import { type KeyboardState, Refusal, type SentEvent } from './protocol.ts';
import { privateFolder, writePrivateFile } from './socket.ts';
import type { VirtualDevices } from './virtual-devices.ts';

const LAYOUT = 'reprise-typing';
const KEY_MS = 2000;
const { SHIFT_MASK, CONTROL_MASK, MOD1_MASK, MOD4_MASK, MOD5_MASK, LOCK_MASK } = Clutter.ModifierType;
const TAP_CAPS_LOCK = [true, false].map((down): SentEvent => ({ type: 'key', keysym: Clutter.KEY_Caps_Lock, down }));

export function keyboardState(): KeyboardState {
  const source = getInputSourceManager().currentSource;
  const [, , modifiers] = global.get_pointer();
  return {
    source: source ? `${source.type}:${source.id}` : '',
    capsLock: (modifiers & LOCK_MASK) !== 0,
    modifierHeld: (modifiers & (SHIFT_MASK | CONTROL_MASK | MOD1_MASK | MOD4_MASK | MOD5_MASK)) !== 0,
  };
}

function symbolsFor(keys: Record<string, number>): string {
  const lines = Object.entries(keys).map(([name, keysym]) => {
    if (!/^[A-Z\d]{4}$/.test(name) || !Number.isInteger(keysym) || keysym <= 0)
      throw new Refusal('refused', 'A layout consists of XKB key names and keysym numbers');
    return `replace key <${name}> { type = "ONE_LEVEL", [ 0x${keysym.toString(16)} ] };`;
  });
  return `xkb_symbols { include "us" ${lines.join(' ')} };`;
}

/**
 * The Shell loads layouts only by name, from the user's XKB folder. The characters may be those of a password, so that
 * folder gets just a link, and the file itself is in the runtime folder, which is kept in memory.
 */
function loadLayout(symbols: string): void {
  const file = `${privateFolder()}/layout`;
  const folder = `${GLib.get_user_config_dir()}/xkb/symbols`;
  const link = `${folder}/${LAYOUT}`;
  try {
    writePrivateFile(file, symbols);
    GLib.mkdir_with_parents(folder, 0o755);
    GLib.unlink(link);
    Gio.File.new_for_path(link).make_symbolic_link(file, null);
    global.backend.set_keymap(LAYOUT, '', '', 'pc105');
    global.backend.lock_layout_group(0);
  } finally {
    GLib.unlink(link);
    GLib.unlink(file);
  }
}

export class TypingLayout {
  #undo?: { capsLock: boolean; engine: boolean };

  constructor(private readonly devices: VirtualDevices) {}

  async use(keys: Record<string, number>, engine: string | undefined): Promise<void> {
    const symbols = symbolsFor(keys);
    const first = !this.#undo;
    this.#undo ??= { capsLock: keyboardState().capsLock, engine: engine !== undefined };
    const undo = this.#undo;
    if (first && engine !== undefined) await getIBusManager().setEngine(engine);
    // The screen was locked, or the connection ended, while the engine changed.
    if (this.#undo !== undo) return;
    loadLayout(symbols);
    if (first && this.#undo?.capsLock) await this.devices.send(TAP_CAPS_LOCK, KEY_MS);
  }

  async restore(): Promise<void> {
    const undo = this.#undo;
    if (!undo) return;
    this.#undo = undefined;
    const capsLock = undo.capsLock && this.devices.send(TAP_CAPS_LOCK, KEY_MS);
    const source = getInputSourceManager().currentSource;
    const engine = undo.engine && source?.type === 'ibus' && getIBusManager().setEngine(source.id);
    const manager = getKeyboardManager();
    // The manager would otherwise do nothing, believing that the person's keymap is still loaded.
    manager._currentKeymap = null;
    manager.reapply();
    await Promise.all([capsLock, engine]);
  }
}
