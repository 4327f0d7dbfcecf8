import { keysMean, type Target } from '@reprise/schema';
import { isSameControl } from '../../target/target.ts';
import type { RecordedInput } from '../recorded-input.ts';
import { keysOf, usesKeyboard } from '../recorded-input.ts';

const INERT = new Set([
  'label',
  'static',
  'filler',
  'panel',
  'status bar',
  'separator',
  'tool bar',
  'menu bar',
  'heading',
  'paragraph',
  'section',
  'document web',
  'form',
]);

/** An icon may do something that does not show, such as saving. */
const isBlank = (target?: Target): boolean =>
  !target?.name && !target?.label && !target?.role && (!target?.image || target.area !== undefined);

const didNothing = ({ effect }: RecordedInput): boolean =>
  effect !== undefined &&
  Object.entries(effect).every(
    ([kind, it]) =>
      !it || kind === 'prompt' || kind === 'disabled' || (kind === 'state' && Object.keys(it).join() === 'focused'),
  );

/** Drops what had no effect: a click on plain text or a disabled tick box, a scroll at a list's end, a menu left unused. */
export function dropIdle(inputs: RecordedInput[]): RecordedInput[] {
  const opensMenu = (it?: RecordedInput) =>
    it?.event.type === 'click' &&
    it.effect?.popup === 'opened' &&
    (it.target?.role === 'menu' || it.event.button === 'right') &&
    !it.target?.popup;
  const backsOut = (it?: RecordedInput) => keysMean(keysOf(it), 'escape') && it?.effect?.popup === 'closed';
  return inputs.filter((input, i) => {
    const { event, target } = input;
    const [before, next] = [inputs[i - 1], inputs[i + 1]];
    // A right click also selects, which a later key may depend on.
    const menuAlone = (open?: RecordedInput, close?: RecordedInput) =>
      opensMenu(open) && open?.target?.role === 'menu' && backsOut(close);
    if (menuAlone(input, next) || menuAlone(before, input)) return false;
    // An item that a tree knows is reached wherever its list is scrolled to.
    if (
      event.type === 'scroll' &&
      input.popup &&
      inputs.slice(i + 1).find((it) => it.event.type !== 'scroll')?.target?.ancestors
    )
      return false;
    // A page's list that a click opened stays open without the pointer.
    const opener = inputs.slice(0, i).findLast((it) => !usesKeyboard(it));
    if (
      event.type === 'hover' &&
      target?.dom &&
      opener?.event.type === 'click' &&
      isSameControl(opener.target, target) &&
      !didNothing(opener)
    )
      return false;
    if (!didNothing(input)) return true;
    // A tick box that is read after its press may have been disabled by it.
    if (event.type === 'scroll' || (input.effect?.disabled && !input.readLate)) return false;
    const inert = target?.ancestors ? INERT.has(target.role ?? '') : isBlank(target);
    return !(event.type === 'click' && inert && !(usesKeyboard(next) && next?.window?.id === input.window?.id));
  });
}
