// The parts of GNOME Shell 48's own JavaScript that the extension uses. A name that starts with `_` is private to the
// Shell, so check it first when adding a version to metadata.json.

declare const global: import('gi://Shell').default.Global & { stage: import('gi://Clutter').default.Stage };

interface ShellEmitter {
  connect(signal: string, handler: () => void): number;
  disconnect(id: number): void;
}

declare module 'resource:///org/gnome/shell/ui/main.js' {
  import type Clutter from 'gi://Clutter';
  import type Meta from 'gi://Meta';

  export const inputMethod: Clutter.InputMethod;
  export const layoutManager: ShellEmitter & {
    monitors: { x: number; y: number; width: number; height: number }[];
    primaryMonitor: { x: number; y: number; width: number; height: number } | null;
    panelBox: Clutter.Actor;
    addTopChrome(actor: Clutter.Actor, options: { affectsInputRegion: boolean }): void;
    _trackedActors: { actor: Clutter.Actor; affectsInputRegion: boolean }[];
  };
  export const modalCount: number;
  export const overview: ShellEmitter & { visible: boolean };
  export const panel: { addToStatusArea(role: string, indicator: Clutter.Actor): void };
  /** `null` in a session that cannot be locked. */
  export const screenShield: { locked: boolean; deactivate(animate: boolean): void } | null;
  /** `isLocked` is also true while the screen is only blank. */
  export const sessionMode: ShellEmitter & { isLocked: boolean };
  export const wm: { allowKeybinding(name: string, modes: number): void };
  export function activateWindow(window: Meta.Window): void;
}

declare module 'resource:///org/gnome/shell/ui/panelMenu.js' {
  import type St from 'gi://St';

  export class Button extends St.Widget {
    constructor(menuAlignment: number, name: string, withoutMenu: boolean);
  }
}

declare module 'resource:///org/gnome/shell/ui/status/keyboard.js' {
  export function getInputSourceManager(): { currentSource: { type: 'xkb' | 'ibus'; id: string } | null };
}

declare module 'resource:///org/gnome/shell/misc/keyboardManager.js' {
  export function getKeyboardManager(): { _currentKeymap: unknown; reapply(): void };
}

declare module 'resource:///org/gnome/shell/misc/ibusManager.js' {
  export function getIBusManager(): { setEngine(id: string): Promise<void> };
}

declare module 'resource:///org/gnome/shell/misc/config.js' {
  export const PACKAGE_VERSION: string;
}

declare module 'resource:///org/gnome/shell/extensions/extension.js' {
  export class Extension {}

  export class InjectionManager {
    overrideMethod<T, Name extends keyof T>(target: T, name: Name, replace: (original: T[Name]) => T[Name]): void;
    clear(): void;
  }
}
