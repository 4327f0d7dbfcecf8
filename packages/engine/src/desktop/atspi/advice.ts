import type { WindowInfo } from '../ports/display.ts';

const REMEDIES: [RegExp, string][] = [
  [
    /chrom|brave|vivaldi|edge|electron|^code/i,
    'restart it with ACCESSIBILITY_ENABLED=1 and the flag --force-renderer-accessibility',
  ],
  [/firefox|thunderbird|navigator/i, 'restart it with GNOME_ACCESSIBILITY=1'],
  [/office/i, 'install libreoffice-gtk3 and restart it with SAL_USE_VCLPLUGIN=gtk3'],
  [/^u?xterm$|rxvt/i, 'use a terminal that has one, such as xfce4-terminal'],
];
const OTHERWISE = 'run `reprise setup`, then restart it without NO_AT_BRIDGE (Tk and plain X11 apps never have one)';

/** What to tell a person about a window that shows no accessibility tree. */
export function accessibilityAdvice(window: WindowInfo): string {
  const remedy = REMEDIES.find(([pattern]) => pattern.test(window.class))?.[1] ?? OTHERWISE;
  return `${window.class || window.title} shows no accessibility tree, so its controls will be found by their pixels, which is slower. To get a tree, ${remedy}.`;
}
