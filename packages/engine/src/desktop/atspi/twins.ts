// On Wayland, and in some toolkits on X11, a frame of the tree has no place, so windows of one size and title can be told apart only by the focus.
import type { Progress } from '../../progress.ts';
import { tidy } from '../../text/compare.ts';
import type { WindowInfo, Windows } from '../ports/display.ts';

const CATCH_UP_MS = 1000;

/** 2 if a frame's name is the window's title, 1 if one begins with the other, and 1 for a nameless frame of an untitled window. */
export function titleFit(name: string, { title }: WindowInfo): number {
  const shown = tidy(title);
  return Number(name !== '' && (name.startsWith(shown) || shown.startsWith(name))) + Number(name === shown);
}

/** The one frame that is active, provided that the window has the focus and its app has learned of that. */
export async function frameWithFocus<Frame>(
  progress: Progress,
  windows: Pick<Windows, 'active' | 'since' | 'sync' | 'ping'>,
  window: WindowInfo,
  frames: Frame[],
  isActive: (frame: Frame) => Promise<boolean>,
): Promise<Frame | undefined> {
  await windows.sync();
  if (windows.active()?.id !== window.id) return undefined;
  const { activeSince } = windows.since();
  // Until the app has read of a change of focus, it still calls the other twin active.
  if ((await windows.ping(progress.within(CATCH_UP_MS), window.id)) === 'silent') return undefined;
  const active = await Promise.all(frames.map(isActive));
  await windows.sync();
  const [frame, other] = frames.filter((_, i) => active[i]);
  const keptFocus = windows.active()?.id === window.id && windows.since().activeSince === activeSince;
  return keptFocus && other === undefined ? frame : undefined;
}
