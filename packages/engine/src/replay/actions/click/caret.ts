import type { Caret } from '@reprise/schema';
import type { WindowInfo } from '../../../desktop/ports/display.ts';
import { focusIn } from '../../../desktop/tree/focus.ts';
import { POPUP_ITEMS } from '../../../desktop/tree/popups.ts';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { findCaret, isCaretAt, isEmptyText, textHolderOf } from '../../../target/caret.ts';
import type { RunContext } from '../../run-context.ts';

const CATCH_UP_MS = 1500;

/** After a click in a text: sees that the caret is at the recorded place, and puts it there if the click fell beside it. */
export async function confirmCaret(
  progress: Progress,
  run: RunContext,
  window: WindowInfo,
  caret: Caret,
): Promise<void> {
  await run.windows.ping(progress, window.id);
  const tree = await run.desktop.accessibility.look(progress, window);
  if (!tree) return;
  let corrected = false;
  const isThere = async () => {
    const focus = await focusIn(tree.again());
    // A field that opens a list at a click gives the focus to the highlighted option.
    const holder = focus && !POPUP_ITEMS.has(await focus.role()) && (await textHolderOf(focus));
    const [position] = holder ? await findCaret(holder, caret) : [];
    // The end of a text that cannot be read is left to the click.
    if (!holder || !position) return caret.atEnd;
    // A page tells of the new focus late. Setting the caret in the old one would take the focus back.
    if (holder.quirks.showsWebPages && !(await holder.states()).editable) return false;
    // An empty editor has only one place for a caret, and may report none.
    if ((caret.atEnd && (await isEmptyText(holder))) || (await isCaretAt(holder, position))) return true;
    if (!corrected) await position.element.setCaret(position.offset);
    corrected = true;
    return false;
  };
  if (!(await run.watch.until(progress.within(CATCH_UP_MS), isThere)))
    throw new Failure('no_effect', 'Clicked in the text, but the caret did not come to the recorded place');
}
