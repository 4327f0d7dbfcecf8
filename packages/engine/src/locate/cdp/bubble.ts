// A browser draws its own offers, such as "Save password?", over the page, whose DOM knows nothing of them.
import { rolesAbove } from '../../desktop/tree/walk.ts';
import { contains } from '../../geometry.ts';
import { observe } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { excerpt } from '../../text/quote.ts';
import { dismissButtonOf } from '../atspi/cover.ts';
import type { Found, LocateResult, Miss, Search } from '../locator.ts';

async function bubbleOver(
  progress: Progress,
  { desktop, window }: Search,
  { point }: Found,
): Promise<Miss | undefined> {
  const tree = await desktop.accessibility.look(progress, window);
  for (const bubble of (await tree?.frame.search(['alert', 'dialog'], 'showing')) ?? []) {
    const box = await bubble.box();
    if (!box || !contains(box, point) || (await rolesAbove(bubble)).includes('document web')) continue;
    const note = `it is covered by ${excerpt((await bubble.words()) || "one of the browser's dialogs")}`;
    return { kind: 'unready', note, dismissAt: await dismissButtonOf(bubble) };
  }
  return undefined;
}

export async function unlessUnderBubble(
  progress: Progress,
  search: Search,
  result: LocateResult,
): Promise<LocateResult> {
  if (result.kind !== 'found' || search.reading) return result;
  const bubble = await observe(bubbleOver(progress, search, result));
  if (bubble.kind === 'unknown') return { kind: 'frozen', note: `${search.window.class} does not answer` };
  return bubble.kind === 'present' ? bubble.value : result;
}
