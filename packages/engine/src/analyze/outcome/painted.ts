// Reads what a window with no accessibility tree came to say after an input, from the pictures before and after it.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ContentChange, Frame, FrameWindow, LastPicture, ShownLine, Step } from '@reprise/schema';
import { isBrowser, isTerminal } from '../../desktop/apps/profiles.ts';
import { sameBox } from '../../geometry.ts';
import type { Pixels } from '../../pixels.ts';
import { Progress } from '../../progress.ts';
import type { Aftermath } from '../../record/aftermath.ts';
import { inOrderOfTime } from '../../record/frames.ts';
import { fold, textOf, withoutClutter } from '../../text/ocr.ts';
import { withGivenSpelling } from '../../text/painted-lines.ts';
import { blankNumbers } from '../../text/patterns.ts';
import { isWide } from '../../vision/boxes.ts';
import { crop, decode } from '../../vision/images.ts';
import type { Line } from '../../vision/layout.ts';
import { isInControl } from '../../vision/new-lines.ts';
import { ScreenText } from '../../vision/screen-text.ts';
import { READING_HEIGHTS, type Vision } from '../../vision/vision.ts';
import { type Commit, commitsOf } from './commits.ts';

const TIMEOUT_MS = 120_000;
/** The pictures do not tell how long the app took, only that it was done before the person's next input. */
const LONGEST_ANSWER_MS = 2000;
/** With more changed lines than this, the window shows something else altogether. */
const MOST_CHANGED_LINES = 12;
/** A lossy screenshot alters a pixel's brightness by less than this. */
const MIN_CHANGE = 64;

interface Recording {
  dir: string;
  frames: Frame[];
  lastPicture?: LastPicture;
  /** The values of the parameters. */
  values: string[];
}

function isRepainted({ box }: Line, before: Pixels, after: Pixels): boolean {
  const [old, now] = [crop(before, box).data, crop(after, box).data];
  return now.some((value, at) => at % 4 === 1 && Math.abs(value - (old[at] ?? 0)) >= MIN_CHANGE);
}

/** A replay has to read the line again, so it counts only if it reads the same at two sizes. */
export async function steadyText(screenText: ScreenText, vision: Vision, line: Line): Promise<string | undefined> {
  const text = await screenText.sureText(line);
  const readings = await Promise.all(READING_HEIGHTS.map((height) => vision.read(line, height)));
  return readings.filter((words) => textOf(withoutClutter(words)) === text).length >= 2 ? text : undefined;
}

/** The messages that `after` shows and `before` does not. A line that only moved or changed its numbers is none. */
export async function newMessages(vision: Vision, before: Pixels, after: Pixels): Promise<string[]> {
  const progress = new Progress(TIMEOUT_MS);
  const [old, now] = [await ScreenText.of(progress, vision, before), await ScreenText.of(progress, vision, after)];
  const repainted = (screenText: ScreenText) =>
    screenText.layout.lines.filter((line) => isWide(line.box) && isRepainted(line, before, after));
  const came = repainted(now).filter((line) => !isInControl(now, line));
  if (!came.length || came.length > MOST_CHANGED_LINES) return [];
  const keyOf = (text: string) => fold(blankNumbers(text));
  const went = repainted(old).filter((line) => !isInControl(old, line));
  const known = new Set(
    await Promise.all(went.map(async (line) => keyOf(textOf(withoutClutter(await old.read(line)))))),
  );
  const messages: string[] = [];
  for (const line of came) {
    const text = await steadyText(now, vision, line);
    if (!text || known.has(keyOf(text))) continue;
    const reading = await Promise.all(went.map((it) => old.says(it, text)));
    if (!reading.includes(true)) messages.push(text);
  }
  return messages;
}

/** The window just before a frame's input. */
export async function pictureAt(dir: string, frame: Frame, window: FrameWindow): Promise<Pixels | undefined> {
  const { surface, screenshots, popup } = frame;
  if (surface && !popup && frame.window?.id === window.id)
    return decode(await readFile(join(dir, `${surface.image}.png`)), surface.box);
  return screenshots.full ? crop(await decode(await readFile(join(dir, screenshots.full))), window.box) : undefined;
}

/** The window when the person next did something, or else when the recording ended. */
async function pictureAfter({ dir, frames, lastPicture }: Recording, { step, from }: Commit, window: FrameWindow) {
  const comesBack = (it: Frame) => it.event.type === 'window' && it.window?.id === window.id;
  const next = inOrderOfTime(frames).find((it) => it.at > from && !step.frames?.includes(it.index) && !comesBack(it));
  // After a change of windows, another one may cover it.
  if (next)
    return next.event.type === 'window' ? undefined : { at: next.at, pixels: await pictureAt(dir, next, window) };
  if (lastPicture?.of !== window.id) return undefined;
  const pixels = await decode(await readFile(join(dir, `${lastPicture.image}.png`)), lastPicture.box);
  return { at: lastPicture.at, pixels };
}

/** A change for the last input of each visit to such a window, if it led to a message. */
async function paintedChanges(vision: Vision, recording: Recording, commits: Commit[]): Promise<ContentChange[]> {
  const changes: ContentChange[] = [];
  for (const commit of commits.filter(({ endsVisit }) => endsVisit)) {
    // What a dialog's button did shows in the window behind it, which was last seen whole before the dialog came.
    const frame = commit.step.effect?.closed
      ? recording.frames.findLast(
          (it) =>
            it.index < commit.frame.index &&
            it.event.type !== 'window' &&
            it.window?.id === commit.frame.window?.parent,
        )
      : commit.frame;
    const window = frame?.window;
    // A replay reads a browser's tree, even one that shows nothing of the page.
    if (!window || window.accessible || frame.effect?.popup === 'opened' || isTerminal(window) || isBrowser(window))
      continue;
    const [before, after] = [
      await pictureAt(recording.dir, frame, window),
      await pictureAfter(recording, commit, window),
    ];
    if (!before || !after?.pixels || !sameBox(before.box, after.pixels.box)) continue;
    // A pressed option is painted anew, and its words are no answer to the press.
    const pressed = 'target' in commit.step && commit.step.target?.name;
    const isAnswer = (text: string) => !pressed || fold(text) !== fold(pressed);
    const added = (await newMessages(vision, before, after.pixels))
      .filter(isAnswer)
      .map((text): ShownLine => ({ text: withGivenSpelling(text, recording.values), kind: 'plain' }));
    const at = new Date(Math.min(Date.parse(after.at), Date.parse(commit.from) + LONGEST_ANSWER_MS)).toISOString();
    if (added.length) changes.push({ at, window: window.id, added, removed: [], alarms: [] });
  }
  return changes;
}

export async function withPaintedChanges(
  vision: Vision,
  aftermath: Aftermath | undefined,
  steps: Step[],
  recording: Recording,
): Promise<Aftermath | undefined> {
  const whole = { ...recording, lastPicture: aftermath?.lastPicture };
  const painted = await paintedChanges(vision, whole, commitsOf(steps, recording.frames));
  if (!painted.length) return aftermath;
  return { files: [], ...aftermath, changes: [...(aftermath?.changes ?? []), ...painted] };
}
