// What a window shows: a page, a file or a folder.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Progress } from '../../progress.ts';
import { walk } from '../atspi/walk.ts';
import type { Desktop } from '../desktop.ts';
import type { WindowInfo } from '../ports/display.ts';
import { expandHome } from './commands.ts';
import { isBrowser, isTerminal } from './kinds.ts';

const FILE_MANAGERS = /thunar|nautilus|dolphin|nemo|caja|pcmanfm/i;
const LOCATION_BARS = new Set(['text', 'entry']);

export async function urlOf(progress: Progress, desktop: Desktop, window: WindowInfo): Promise<string | undefined> {
  if (!isBrowser(window.class)) return undefined;
  return (await (await desktop.accessibility.look(progress, window))?.page())?.url();
}

/** The path in the window's title or, in a file manager, in its location bar. */
export async function documentOf(
  progress: Progress,
  desktop: Desktop,
  window: WindowInfo,
): Promise<string | undefined> {
  if (window.kind !== 'normal' || isBrowser(window.class) || isTerminal(window.class)) return undefined;
  const exists = (path = '') => /^~?\//.test(path) && existsSync(expandHome(path, desktop.env));
  const titled = window.title
    .split(/ [-–—] /)
    .map((part) => part.replace(/^\*|\*$/g, '').trim())
    .find(exists);
  if (titled) return expandHome(titled, desktop.env);
  const tree = FILE_MANAGERS.test(window.class) ? await desktop.accessibility.look(progress, window) : undefined;
  const texts = await Promise.all(
    (tree ? await walk([tree.frame], { roles: LOCATION_BARS }) : []).map((bar) => bar.text()),
  );
  return texts.find((text) => text && exists(text) && window.title.includes(basename(text)))?.replace(/(?<=.)\/$/, '');
}
