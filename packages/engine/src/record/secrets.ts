// Whether typed text is a secret. Until that is known, it stays in memory.

import type { Target } from '@reprise/schema';
import type { Apps } from '../desktop/ports/apps.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { caretLine, hidesInput } from '../desktop/tree/terminal-line.ts';
import type { Pixels } from '../pixels.ts';
import { changedBox } from '../vision/diff.ts';
import { crop } from '../vision/images.ts';
import type { ElementSnapshot } from './element-snapshot.ts';

const BULLETS = /^[•●∙·*⬤◦▪]+$/u;
/** Fewer marks than this could be letters that happen to be alike. */
export const ENOUGH_TO_JUDGE = 4;

/** Which program reads a terminal's keys, and whether it hides them. */
export async function terminalEvidence(
  apps: Apps,
  window: WindowInfo | undefined,
  focus: Promise<ElementSnapshot | undefined>,
): Promise<Target | undefined> {
  const [session] = window ? apps.terminalSessions(window) : [];
  if (!session) return undefined;
  const [atOnce, snapshot] = await Promise.all([hidesInput(apps, session), focus]);
  if (snapshot && snapshot.target.role !== 'terminal') return undefined;
  const line = await caretLine(snapshot?.element).catch(() => undefined);
  const hidden = atOnce || (line !== undefined && (await hidesInput(apps, session, line)));
  return { role: 'terminal', program: session.program, hidden: hidden || undefined };
}

export async function fieldHides(snapshot: ElementSnapshot | undefined, typed: string): Promise<boolean> {
  if (!snapshot) return false;
  if (snapshot.target.role === 'password text' || snapshot.target.dom?.type === 'password') return true;
  const shown = await snapshot.tree
    .afresh(snapshot.element)
    .text(200)
    .catch(() => undefined);
  return BULLETS.test(shown ?? '') && !BULLETS.test(typed);
}

/** Where there is no tree: different letters were typed, and the same mark appeared again and again. */
export function drewBullets(before: Pixels, after: Pixels, window: WindowInfo, typed: string): boolean {
  const box = new Set(typed).size > 1 && changedBox(crop(before, window.box), crop(after, window.box));
  if (!box || box.height > 64) return false;
  const [old, now] = [crop(before, box), crop(after, box)];
  const { width, height } = now.box;
  const inked = (x: number, y: number) =>
    Math.abs((old.data[(y * width + x) * 4 + 1] ?? 0) - (now.data[(y * width + x) * 4 + 1] ?? 0)) > 24;
  const columns = Array.from({ length: width }, (_, x) =>
    Array.from({ length: height }, (_, y) => Number(inked(x, y))).join(''),
  );
  // The caret spoils a few columns at each end.
  const inner = columns.slice(4, -4);
  const count = [...typed].length;
  const periods = Array.from({ length: 30 }, (_, i) => i + 4).filter(
    (period) => period * 2 <= inner.length && period * count >= inner.length * 0.6,
  );
  return (
    new Set(inner).size > 1 &&
    periods.some(
      (period) => inner.filter((column, x) => x >= period && column !== inner[x - period]).length <= inner.length / 10,
    )
  );
}
