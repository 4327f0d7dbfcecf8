// Amounts as people write them: `1,250.00`, `1.250,00 €`, `(40)`.
import { tidy } from './compare.ts';
import { excerpt } from './quote.ts';

export type DecimalMark = '.' | ',';

/** A currency's sign or code, or a percent sign. Other letters, as in `5k` or `12 CR`, would change the amount. */
const UNIT = String.raw`(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|kr\.?|zł|Kč|Fr\.|Rs\.?|%)`;
const AMOUNT = new RegExp(
  String.raw`^([-+]?) ?(?:${UNIT} ?)?([-+]?)([.,]?\d(?:[\d.,'’ ]*\d)?) ?(?:${UNIT})? ?(-?)$`,
  'u',
);
/** Groups of three, or in India of two before the last three. */
const GROUPED = /^[1-9]\d{0,2}(?:([.,'’ ])\d{3}(?:\1\d{3})*)$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;

function withMark(digits: string, mark: DecimalMark): number | undefined {
  const [whole = '', fraction = '', ...more] = digits.split(mark);
  if (more.length || !/^\d*$/.test(fraction) || !(/^\d*$/.test(whole) || GROUPED.test(whole))) return undefined;
  return Number(`${whole.replace(/\D/g, '')}.${fraction}`);
}

/** It throws if the text is no number, or could be two, as `1,250` could. */
export function readNumber(text: string, mark?: DecimalMark): number {
  const plain = tidy(text).replace(/[−–]/g, '-');
  const inBrackets = /^\((.*)\)$/.exec(plain)?.[1];
  const [, before = '', between = '', digits = '', after = ''] = AMOUNT.exec(inBrackets ?? plain) ?? [];
  const signs = `${before}${between}${after}${inBrackets === undefined ? '' : '-'}`;
  const marks: DecimalMark[] = mark ? [mark] : ['.', ','];
  const readings = digits && signs.length < 2 ? marks.flatMap((it) => withMark(digits, it) ?? []) : [];
  const [number, other = number] = readings;
  if (number === undefined) throw new Error(`${excerpt(text)} is not a number`);
  if (other !== number)
    throw new Error(`${excerpt(text)} could be ${number} or ${other}. Name its decimal mark, as in number: ","`);
  if (number > Number.MAX_SAFE_INTEGER) throw new Error(`${excerpt(text)} has too many digits to calculate with`);
  return signs === '-' && number ? -number : number;
}
