import type { FrameEffect, Target } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import type { RecordedInput } from '../recorded-input.ts';
import { keysOf, usesKeyboard } from '../recorded-input.ts';

const sameField = (a: RecordedInput, b: RecordedInput): boolean => {
  const identity = ({ role, name, label, near, under, program }: Target) =>
    JSON.stringify([role, name, label, near, under, program]);
  return (
    a.window?.id === b.window?.id && (!a.focus || !b.focus || identity(a.focus.element) === identity(b.focus.element))
  );
};

const together = (a?: FrameEffect, b?: FrameEffect): FrameEffect | undefined =>
  a && {
    ...a,
    heldLength: undefined,
    completion: undefined,
    ...b,
    area: a.area ?? b?.area,
    screen: a.screen ?? b?.screen,
    value: a.value && (b?.value ?? true),
  };

/** The two as one input, if they are one act of typing. */
function joined(last: RecordedInput, input: RecordedInput, next?: RecordedInput): RecordedInput | undefined {
  const quiet = !last.effect?.opened && !last.effect?.closed;
  if (!usesKeyboard(last) || !usesKeyboard(input) || !sameField(last, input) || !quiet) return undefined;
  const both = { ...last, frames: [...last.frames, ...input.frames], effect: together(last.effect, input.effect) };
  const [before, now, keys] = [last.event, input.event, keysOf(input)];
  if (before.type === 'secret') return now.type === 'secret' || keysMean(keys, 'backspace') ? both : undefined;
  if (before.type === 'key')
    return keys === before.keys && keysMean(keys, 'countable') ? { ...both, count: (last.count ?? 1) + 1 } : undefined;
  if (before.type !== 'text') return undefined;
  const withText = (text: string): RecordedInput => ({ ...both, event: { type: 'text', text } });
  if (now.type === 'text') {
    const whole = withText(before.text + now.text);
    // Spaces alone cannot be read back.
    const worded = before.text.trim() ? (now.text.trim() ? whole : last) : input;
    return { ...whole, effect: whole.effect && { ...whole.effect, value: worded.effect?.value } };
  }
  const goesOn = next?.event.type === 'text' && sameField(last, next);
  const letters = [...before.text];
  // The first letter may have replaced a selection, so it is taken back only if another follows.
  if (keysMean(keys, 'backspace') && letters.length > (goesOn ? 0 : 1)) return withText(letters.slice(0, -1).join(''));
  const inEditor = last.focus?.element.oneLine === false && last.focus.element.role === 'text';
  return keysMean(keys, 'plainEnter') &&
    inEditor &&
    // The editor of a name in a list has several lines too, but Enter ends it.
    !input.effect?.gone &&
    input.effect?.popup === undefined &&
    !input.effect?.opened &&
    !input.effect?.closed
    ? withText(`${before.text}\n`)
    : undefined;
}

const textOf = (input?: RecordedInput): string => (input?.event.type === 'text' ? input.event.text : '');

/** A parameter is kept out of a line by the frames of its step, so two lines that hold values are two steps. */
function partsValues(last: RecordedInput, rest: RecordedInput[], values: string[]): boolean {
  const inLines = values.filter((it) => !it.includes('\n'));
  const holdsValue = (text: string) => inLines.some((it) => text.includes(it));
  if (inLines.length < values.length || !holdsValue(textOf(last))) return false;
  const end = rest.findIndex((it) => keysMean(keysOf(it), 'plainEnter'));
  return holdsValue(textOf(joinTyping(end < 0 ? rest : rest.slice(0, end), [])[0]));
}

/** Joins bursts of typing in one field, with their corrections, into one input. */
export function joinTyping(inputs: RecordedInput[], values: string[]): RecordedInput[] {
  const result: RecordedInput[] = [];
  for (const [i, input] of inputs.entries()) {
    const last = result.at(-1);
    const standsApart = last && textOf(last).endsWith('\n') && partsValues(last, inputs.slice(i), values);
    const one = last && !standsApart ? joined(last, input, inputs[i + 1]) : undefined;
    result.splice(one ? -1 : result.length, 1, one ?? input);
  }
  return result;
}
