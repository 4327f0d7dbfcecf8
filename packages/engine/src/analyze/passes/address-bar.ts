import { isBrowser } from '../../desktop/apps/profiles.ts';
import type { Pass, RecordedInput } from '../recorded-input.ts';

function isAddressBar({ event, window, target }: RecordedInput): boolean {
  if (event.type !== 'click' || event.button !== 'left' || !isBrowser(window) || !target?.box) return false;
  const roles = target.ancestors?.map((it) => it.role) ?? [];
  return (
    ['entry', 'combo box'].includes(target.role ?? '') &&
    roles.includes('tool bar') &&
    !roles.includes('document web') &&
    target.box.y < 160 &&
    target.box.width > 200
  );
}

/** A click in a browser's address bar becomes Ctrl+L, which selects all of the address wherever the bar lies. */
export const reachAddressBarByKey: Pass = (inputs) =>
  inputs.map((input) =>
    isAddressBar(input)
      ? { ...input, event: { type: 'key', keys: 'ctrl+l' }, target: undefined, focus: undefined, effect: {} }
      : input,
  );
