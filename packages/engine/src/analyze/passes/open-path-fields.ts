import { FIELDS } from '../../desktop/tree/roles.ts';
import type { RecordedInput } from '../recorded-input.ts';
import { usesKeyboard } from '../recorded-input.ts';

/** GTK's file chooser makes its field for a path when a path begins, and loses keys that follow at once. Ctrl+L makes it first. */
export function openPathFields(inputs: RecordedInput[]): RecordedInput[] {
  const isField = (it: RecordedInput) => FIELDS.has(it.focus?.element.role ?? '');
  const inChooser = ({ focus, target }: RecordedInput) =>
    (focus?.element ?? target)?.ancestors?.some(({ role }) => role === 'file chooser');
  const choosers = new Set(inputs.filter(inChooser).map(({ window }) => window?.id));
  return inputs.flatMap((input, i): RecordedInput[] => {
    const { event, window, focus } = input;
    if (!choosers.has(window?.id) || event.type !== 'text' || !/^[/~]/.test(event.text)) return [input];
    // The focus cannot be read while it moves. Ctrl+L would close a field that earlier input has opened.
    const before = inputs[i - 1]?.window?.id === window?.id ? inputs[i - 1] : undefined;
    if (!focus && (usesKeyboard(before) || FIELDS.has(before?.target?.role ?? ''))) return [input];
    // Where the focus was read after the first key, it is in the new field already.
    if (isField(input) && (focus?.element.label || before)) return [input];
    const inField = inputs.slice(i, i + 2).find((it) => it.window?.id === window?.id && isField(it));
    return [
      { ...input, event: { type: 'key', keys: 'ctrl+l' }, focus: undefined, effect: {} },
      { ...input, focus: inField?.focus, effect: { ...input.effect, value: true } },
    ];
  });
}
