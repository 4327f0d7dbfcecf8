// Whether a picture shows some words, for checks. OCR can miss text, so "no" is said only of what it could read.
import type { Answer } from '../observation.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import { includesWords } from '../text/compare.ts';
import { fold } from '../text/ocr.ts';
import type { ReadLine, Vision } from './vision.ts';

/** No letter is narrower than this share of its line's height. */
const NARROWEST_LETTER = 0.22;

export const joinLines = (lines: ReadLine[]): string =>
  lines
    .map(({ text }) => text)
    .filter(Boolean)
    .join(' ');

/** Whether a line that was read with doubt might hold the text. */
const mayHide = ({ sure, box }: ReadLine, text: string): boolean =>
  !sure && box.width >= box.height * Math.max(1.5, NARROWEST_LETTER * text.length);

/** `read` is all the text that was read. */
export async function showsText(
  progress: Progress,
  vision: Vision,
  pixels: Pixels,
  text: string,
): Promise<{ answer: Answer; read: string }> {
  const { lines, complete } = await vision.readText(progress, pixels);
  const read = joinLines(lines);
  if (includesWords(read, text)) return { answer: 'yes', read };
  const nearly = fold(read).includes(fold(text));
  const ruledOut = complete && vision.canRead(text) && !nearly && !lines.some((line) => mayHide(line, text));
  return { answer: ruledOut ? 'no' : 'unknown', read };
}
