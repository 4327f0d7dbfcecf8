// Keeps chords from the apps. A recording still sees them.
import Meta from 'gi://Meta';
import Shell from 'gi://Shell';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import type { Cleanup } from './cleanup.ts';

/** Takes a chord such as `<Control>F7` until the clean-up. Returns false if something else has it already. */
export function grabHotkey(cleanup: Cleanup, accelerator: string): boolean {
  const action = global.display.grab_accelerator(accelerator, Meta.KeyBindingFlags.IGNORE_AUTOREPEAT);
  if (action === Meta.KeyBindingAction.NONE) return false;
  const name = Meta.external_binding_name_for_action(action);
  Main.wm.allowKeybinding(name, Shell.ActionMode.NORMAL);
  cleanup.add(() => {
    Main.wm.allowKeybinding(name, Shell.ActionMode.NONE);
    global.display.ungrab_accelerator(action);
  });
  return true;
}
