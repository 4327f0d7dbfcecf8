import { distance } from '../../geometry.ts';
import { isSameControl } from '../../target/target.ts';
import { includesWords } from '../../text/compare.ts';
import { shareNumber } from '../../text/values.ts';
import { asAdjustment, type Pass, type RecordedInput } from '../recorded-input.ts';

/** No calendar is wider than this. */
const PICKER_SIZE = 400;

/** A click that only turned the pages of the picker in which `pick` was made. */
function turnsPage({ event, effect }: RecordedInput, pick: RecordedInput): boolean {
  if (event.type !== 'click' || pick.event.type !== 'click') return false;
  const didMore = effect?.state?.checked !== undefined || effect?.opened || effect?.closed || effect?.title;
  return !didMore && distance(event.point, pick.event.point) < PICKER_SIZE;
}

/** A date that is a parameter is typed into its field, because the "18" that was clicked does not lead to another date. */
export const typePickedValues: Pass = (inputs, values) => {
  const joined: RecordedInput[] = [];
  for (const input of inputs) {
    const { fills, takesTyping } = input.effect ?? {};
    const needsTyping =
      fills &&
      takesTyping &&
      !input.adjusts &&
      values.includes(fills.value) &&
      // A busy app may show the date only at the next click, which is not a part of the picking.
      shareNumber(input.target?.name ?? '', fills.value) &&
      !includesWords(input.target?.name ?? '', fills.value);
    const opening = needsTyping ? joined.findLastIndex((it) => isSameControl(it.target, fills.field)) : -1;
    const isPicker =
      opening >= 0 && input.event.type === 'click' && joined.slice(opening + 1).every((it) => turnsPage(it, input));
    joined.push(isPicker ? asAdjustment([...joined.splice(opening), input]) : input);
  }
  return joined;
};
