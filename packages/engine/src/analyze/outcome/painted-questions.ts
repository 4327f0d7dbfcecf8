// A dialog with no tree is answered by a button or a key that is the same whatever it asks, so its question is checked first.
import type { Frame, Step } from '@reprise/schema';
import type { Pixels } from '../../pixels.ts';
import { Progress } from '../../progress.ts';
import { withGivenSpelling } from '../../text/painted-lines.ts';
import { isQuestion } from '../../text/questions.ts';
import { isWide } from '../../vision/boxes.ts';
import { isInControl } from '../../vision/new-lines.ts';
import { ScreenText } from '../../vision/screen-text.ts';
import type { Vision } from '../../vision/vision.ts';
import { commitsOf } from './commits.ts';
import { templateOf } from './outcome.ts';
import { pictureAt, steadyText } from './painted.ts';

const TIMEOUT_MS = 120_000;
/** A window that is lower than this may be a message box, although its toolkit does not call it a dialog. */
const TALLEST_MESSAGE_BOX = 300;
/** With more lines than this the window is a form, and only its questions count. */
const MOST_MESSAGE_LINES = 4;

/** The lines of a dialog's message, if one of them asks something. */
export async function questionIn(vision: Vision, pixels: Pixels): Promise<string[]> {
  const screenText = await ScreenText.of(new Progress(TIMEOUT_MS), vision, pixels);
  const lines = screenText.layout.lines.filter((line) => isWide(line.box) && !isInControl(screenText, line));
  const texts = (await Promise.all(lines.map((line) => steadyText(screenText, vision, line)))).flatMap(
    (it) => it ?? [],
  );
  if (!texts.some(isQuestion)) return [];
  return lines.length > MOST_MESSAGE_LINES ? texts.filter(isQuestion) : texts;
}

export async function withPaintedQuestions(
  vision: Vision,
  steps: Step[],
  { dir, frames, values }: { dir: string; frames: Frame[]; values: Record<string, string> },
): Promise<Step[]> {
  const checks = new Map<Step, Step[]>();
  for (const { step, frame } of commitsOf(steps, frames)) {
    const { window } = frame;
    if (!window || window.accessible || !step.effect?.closed) continue;
    if (window.kind !== 'dialog' && window.box.height > TALLEST_MESSAGE_BOX) continue;
    const pixels = await pictureAt(dir, frame, window);
    const texts = (pixels ? await questionIn(vision, pixels) : []).map((line) =>
      templateOf(withGivenSpelling(line, Object.values(values)), Object.entries(values), (part) => part),
    );
    checks.set(
      step,
      texts.map((text) => ({ action: 'expect', text, window: step.window, learned: true })),
    );
  }
  return steps.flatMap((step) => [...(checks.get(step) ?? []), step]);
}
