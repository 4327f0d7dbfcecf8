import * as Main from 'resource:///org/gnome/shell/ui/main.js';

/** The lock screen covers the session, whether or not it would ask for a password. */
export const isCovered = (): boolean => Main.sessionMode.isLocked;

/** GNOME shows the lock screen for a screen that is only blank too. Any movement of the mouse would lift that one. */
export function wakeUnlessLocked(): { locked: boolean } {
  if (isCovered() && Main.screenShield?.locked === false) Main.screenShield.deactivate(false);
  return { locked: isCovered() };
}
