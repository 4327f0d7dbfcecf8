import { isPressedBySpace } from '../../target/target.ts';
import type { Pass, RecordedInput } from '../recorded-input.ts';

function asPress(input: RecordedInput, i: number, inputs: RecordedInput[]): RecordedInput {
  const { event, focus } = input;
  const before = inputs[i - 1]?.event;
  // Letters that are typed into a list seek a row, and a space may be one of them.
  if (focus?.element.cell && before?.type === 'text' && before.text.trim()) return input;
  if (event.type !== 'text' || !/^ +$/.test(event.text) || !focus || !isPressedBySpace(focus.element)) return input;
  return {
    ...input,
    event: { type: 'key', keys: 'space' },
    count: event.text.length > 1 ? event.text.length : undefined,
  };
}

/** Space on a button or a tick box is a press, and not text. */
export const pressBySpace: Pass = (inputs) => inputs.map(asPress);
