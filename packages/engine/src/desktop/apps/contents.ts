// What a window shows: a page, a file or a folder.

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Progress } from '../../progress.ts';
import { pathsInTitle } from '../../text/titles.ts';
import type { Desktop } from '../ports/desktop.ts';
import type { WindowInfo } from '../ports/display.ts';
import { pageIn } from '../tree/content.ts';
import { walk } from '../tree/walk.ts';
import { expandHome } from './paths.ts';
import { isBrowser, isTerminal, profileOf } from './profiles.ts';

const LOCATION_BARS = new Set(['text', 'entry']);

export async function urlOf(progress: Progress, desktop: Desktop, window: WindowInfo): Promise<string | undefined> {
  if (!isBrowser(window)) return undefined;
  const tree = await desktop.accessibility.look(progress, window);
  return (tree && (await pageIn(tree)))?.url();
}

/** The path in the window's title or, in a file manager, in its location bar. */
export async function documentOf(
  progress: Progress,
  desktop: Desktop,
  window: WindowInfo,
): Promise<string | undefined> {
  if (window.kind !== 'normal' || isBrowser(window) || isTerminal(window)) return undefined;
  const exists = (path = '') => /^~?\//.test(path) && existsSync(expandHome(path, desktop.env));
  const titled = pathsInTitle(window.title).find(exists);
  if (titled) return expandHome(titled, desktop.env);
  const tree =
    profileOf(window).kind === 'file manager' ? await desktop.accessibility.look(progress, window) : undefined;
  const texts = await Promise.all(
    (tree ? await walk([tree.frame], { roles: LOCATION_BARS }) : []).map((bar) => bar.text()),
  );
  return texts.find((text) => text && exists(text) && window.title.includes(basename(text)))?.replace(/(?<=.)\/$/, '');
}
