import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Evolution, type Frame, LIMITS, type Step, type TaskDraft } from '@reprise/schema';
import { isTerminal } from '../desktop/apps/kinds.ts';
import { readFrames } from '../record/frames.ts';
import { createVision } from '../vision/vision.ts';
import { clean } from './clean.ts';
import { describeStep, describeTarget } from './describe.ts';
import { AnalysisError } from './error.ts';
import { parameterize } from './params.ts';
import { readTargets } from './pixels.ts';
import { sketch } from './steps.ts';

export { AnalysisError };

export interface AnalysisRequest {
  /** The recording's folder. */
  dir: string;
  name?: string;
  description?: string;
  successCriteria?: string;
  /** Values in the recording, by the name of the parameter that each is to become. */
  params?: Record<string, string>;
  evolution?: Evolution;
}

export interface Analysis {
  draft: TaskDraft;
  images: Record<string, Buffer>;
  warnings: string[];
}

const TAB = /(^|\+)(Tab|ISO_Left_Tab)$/;
const ARROWS = /(^|\+)(Up|Down)$/;
const ACTS = /(^|\+)(Return|KP_Enter|Delete|F2)$/;

const targetsOf = (step: Step) =>
  [...('target' in step ? [step.target] : []), ...('to' in step ? [step.to] : [])].filter((it) => it !== undefined);

function nameFor(steps: Step[], { at }: Frame): string {
  const apps = new Set(steps.flatMap((step) => (step.action === 'window' && step.class ? [step.class] : [])));
  return `${[...apps].slice(0, 3).join(' and ') || 'Task'} ${at.slice(0, 19).replace('T', ' ')}`.slice(
    0,
    LIMITS.nameLength,
  );
}

/** Keys that pick by place, in an app that has a tree, with nothing to show what they picked. */
function isUnguarded(steps: Step[], i: number, frames: Frame[]): boolean {
  const [before, step, next] = [steps[i - 1], steps[i], steps[i + 1]];
  if (step?.action !== 'key' || step.target || step.effect?.chosen !== undefined) return false;
  const window = frames.find(({ index }) => index === step.frames?.[0])?.window;
  if (!window?.accessible || isTerminal(window.class)) return false;
  if (ARROWS.test(step.keys))
    return next?.action !== 'key' || !(next.target || ARROWS.test(next.keys) || ACTS.test(next.keys));
  return ACTS.test(step.keys) && before?.action === 'key' && (ARROWS.test(before.keys) || TAB.test(before.keys));
}

function warningsAbout(steps: Step[], frames: Frame[]): string[] {
  const unseen = steps.flatMap((step, i) =>
    step.action === 'type' &&
    step.effect &&
    !Object.keys(step.effect).length &&
    !step.target?.hidden &&
    !step.target?.role
      ? [
          `Step ${i + 1}: the typing showed nowhere in ${step.window?.class ?? 'its window'}, so a replay cannot check it`,
        ]
      : [],
  );
  const wordless = steps.flatMap((step, i) =>
    targetsOf(step)
      .filter((it) => step.action !== 'scroll' && it.image && !it.ancestors && !it.name && !it.label)
      .map((it) => `Step ${i + 1}: ${describeTarget(it)} has no words, so it will be found by its picture alone`),
  );
  const unguarded = steps.flatMap((_, i) =>
    isUnguarded(steps, i, frames)
      ? [`Step ${i + 1}: the focus could not be read, so a replay cannot check what the key acts on`]
      : [],
  );
  const suggested = steps.flatMap((step, i) =>
    step.action === 'type' && step.effect?.popup && step.target?.oneLine
      ? [`Step ${i + 2}: the keys pick a suggestion by its place. Type it whole or click it, if the list may change`]
      : [],
  );
  return [...unseen, ...wordless, ...unguarded, ...suggested];
}

/** Makes a task of a recording, with no model. */
export async function analyzeByRules({ dir, name, params: values = {}, ...rest }: AnalysisRequest): Promise<Analysis> {
  const crops = new Map<string, Buffer>();
  const frames: Frame[] = [];
  const vision = createVision();
  try {
    for (const frame of await readFrames(dir)) frames.push(await readTargets(vision, dir, frame, crops));
  } finally {
    await vision.close();
  }

  const sketches = sketch(clean(frames));
  if (!frames[0] || !sketches.length) throw new AnalysisError('The recording holds no input that could be replayed');
  if (sketches.length > LIMITS.steps)
    throw new AnalysisError(`The recording makes ${sketches.length} steps, and a task has at most ${LIMITS.steps}`);
  const { steps: bare, params } = parameterize(sketches, values);
  // Through JSON, to shed the fields that are undefined.
  const steps = JSON.parse(
    JSON.stringify(bare.map((step) => ({ ...step, description: describeStep(step) }))),
  ) as Step[];

  const images: Record<string, Buffer> = {};
  for (const { image } of steps.flatMap(targetsOf)) {
    if (image) images[image] = crops.get(image) ?? (await readFile(join(dir, `${image}.png`)));
  }
  const { description, successCriteria, evolution } = rest;
  const draft = { name: name ?? nameFor(steps, frames[0]), description, successCriteria, evolution, params, steps };
  return { draft, images, warnings: warningsAbout(steps, frames) };
}
