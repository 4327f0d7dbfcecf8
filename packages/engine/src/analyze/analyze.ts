import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Evolution, type Frame, LIMITS, type Step, type TaskDraft, targetsOf } from '@reprise/schema';
import { readAftermath } from '../record/aftermath.ts';
import { readFrames } from '../record/frames.ts';
import { describeStep } from '../replay/actions/table.ts';
import type { OcrLanguages } from '../vision/languages.ts';
import { createVision, type Vision } from '../vision/vision.ts';
import { AnalysisError } from './error.ts';
import { anchorLoneTargets } from './lone-targets.ts';
import { withOutcome } from './outcome/outcome.ts';
import { withPaintedChanges } from './outcome/painted.ts';
import { withPaintedQuestions } from './outcome/painted-questions.ts';
import { parameterize } from './params.ts';
import { runPasses } from './passes/table.ts';
import { PixelReader } from './read-pixels.ts';
import { draftSteps } from './steps.ts';
import { withWarnings } from './warnings.ts';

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
  ocrLanguages?: OcrLanguages;
}

export interface Analysis {
  draft: TaskDraft;
  images: Record<string, Buffer>;
}

function nameFor(steps: Step[], { at }: Frame): string {
  const apps = new Set(steps.flatMap((step) => (step.action === 'window' && step.class ? [step.class] : [])));
  return `${[...apps].slice(0, 3).join(' and ') || 'Task'} ${at.slice(0, 19).replace('T', ' ')}`.slice(
    0,
    LIMITS.nameLength,
  );
}

/** Makes a task of a recording, with no model. */
export function analyzeByRules(request: AnalysisRequest): Promise<Analysis> {
  const vision = createVision(request.ocrLanguages);
  return analyzeWith(vision, request).finally(() => vision.close());
}

async function analyzeWith(
  vision: Vision,
  { dir, name, params: values = {}, ...rest }: AnalysisRequest,
): Promise<Analysis> {
  const reader = new PixelReader(vision, dir, Object.values(values));
  const frames = await reader.read(await readFrames(dir));

  const drafts = anchorLoneTargets(draftSteps(runPasses(frames, Object.values(values))), Object.values(values));
  if (!frames[0] || !drafts.length) throw new AnalysisError('The recording holds no input that could be replayed');
  const { steps: inputs, params } = parameterize(drafts, values);
  // Through JSON, to shed the fields that are undefined.
  const plain = (steps: Step[]) => JSON.parse(JSON.stringify(steps)) as Step[];
  const warned = withWarnings(plain(inputs), frames);
  const aftermath = await withPaintedChanges(vision, await readAftermath(dir), warned, {
    dir,
    frames,
    values: Object.values(values),
  });
  const checked = await withPaintedQuestions(vision, withOutcome(warned, params, frames, aftermath), {
    dir,
    frames,
    values,
  });
  const steps = plain(checked.map((step) => ({ ...step, description: describeStep(step) })));
  if (steps.length > LIMITS.steps)
    throw new AnalysisError(`The recording makes ${steps.length} steps, and a task has at most ${LIMITS.steps}`);

  const images: Record<string, Buffer> = {};
  for (const { image } of steps.flatMap(targetsOf)) {
    if (image) images[image] = reader.crops.get(image) ?? (await readFile(join(dir, `${image}.png`)));
  }
  const { description, successCriteria, evolution } = rest;
  const draft = { name: name ?? nameFor(steps, frames[0]), description, successCriteria, evolution, params, steps };
  return { draft, images };
}
