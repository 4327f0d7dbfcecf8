import type { Pass, RecordedInput } from '../recorded-input.ts';

/** Whether the click fell on the menu item whose submenu the pointer had just opened. */
function isClickOnOpener(hover?: RecordedInput, click?: RecordedInput): boolean {
  if (hover?.event.type !== 'hover' || click?.event.type !== 'click' || click.event.button !== 'left') return false;
  if (!hover.target?.popup || !click.target?.popup || hover.effect?.popup !== 'opened' || click.effect?.popup)
    return false;
  return Boolean(hover.target.name) && hover.target.name === click.target.name && hover.popup?.x === click.popup?.x;
}

/** A click opens a submenu by itself, and more surely than the pointer's rest before it. */
export const clickSubmenus: Pass = (inputs) =>
  inputs.flatMap((input, i) => {
    const before = inputs[i - 1];
    if (isClickOnOpener(input, inputs[i + 1])) return [];
    if (!before || !isClickOnOpener(before, input)) return input;
    return { ...input, frames: [...before.frames, ...input.frames], effect: { ...input.effect, popup: 'opened' } };
  });
