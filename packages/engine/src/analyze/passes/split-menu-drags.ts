import type { RecordedInput } from '../recorded-input.ts';

/** A press on a menu that is let go on one of its items is two clicks. */
export function splitMenuDrags(inputs: RecordedInput[]): RecordedInput[] {
  return inputs.flatMap((input): RecordedInput[] => {
    const { event, drop } = input;
    if (event.type !== 'drag' || !drop?.target.popup || input.target?.popup) return [input];
    const click = {
      type: 'click',
      point: event.point,
      modifiers: event.modifiers,
      button: event.button,
      count: 1,
    } as const;
    return [
      { ...input, event: click, drop: undefined, effect: { popup: 'opened' } },
      {
        ...input,
        event: { ...click, button: 'left', point: event.to },
        target: drop.target,
        drop: undefined,
        effect: input.effect && { ...input.effect, state: undefined, popup: 'closed' },
      },
    ];
  });
}
