// No imports: the dashboard bundles this file.

/** The chords that make marks during a recording. No app gets them, and they are not recorded. */
export const MARK_KEYS = {
  expect: 'ctrl+shift+F7',
  read: 'ctrl+shift+F8',
  point: 'ctrl+shift+F9',
  pause: 'ctrl+shift+F10',
} as const;
