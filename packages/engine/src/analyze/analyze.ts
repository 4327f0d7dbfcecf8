import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Evolution,
  type Analysis as Findings,
  type Frame,
  LIMITS,
  mapSteps,
  type Step,
  type TaskDraft,
  targetsOf,
} from '@reprise/schema';
import { readAftermath } from '../record/aftermath.ts';
import { readFrames } from '../record/frames.ts';
import { readSeenTables } from '../record/seen-tables.ts';
import { describeStep } from '../replay/actions/table.ts';
import type { OcrLanguages } from '../vision/languages.ts';
import { createVision, type Vision } from '../vision/vision.ts';
import { droppedGestures, withRestored } from './dropped.ts';
import { AnalysisError } from './error.ts';
import { anchorLoneTargets } from './lone-targets.ts';
import { freeName, isPointing, pointedFrame } from './marks.ts';
import { withOutcome } from './outcome/outcome.ts';
import { withPaintedChanges } from './outcome/painted.ts';
import { withPaintedQuestions } from './outcome/painted-questions.ts';
import { parameterize } from './params.ts';
import { runPasses } from './passes/table.ts';
import { PixelReader } from './read-pixels.ts';
import { typeCopiedCells } from './rows/copies.ts';
import { RowFollower } from './rows/follow.ts';
import { firstFrameOfRound, loopWarnings, sameTextWarnings, withLoop } from './rows/loop.ts';
import { chooseRow, type ShownRow, shownRows } from './rows/shown-row.ts';
import { followTickBoxes, tickBoxWarnings } from './rows/tick-boxes.ts';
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
  /** The frames whose typed text stays as it is, and those to put back. */
  keepLiteral?: number[];
  restore?: number[];
  /** The text of the row that stands for every row of its table. */
  each?: string;
  /** In place of `each`: the frame that first used that row. */
  loopFrom?: number;
  /** The steps are for the loop that has this variable, so they follow their row and get no loop of their own. */
  insideLoop?: string;
  /** Only the control that was pointed at counts. It becomes the target of a click. */
  pointsOnly?: boolean;
  /** The names that the task has, into which the steps are to go. */
  takenNames?: string[];
  evolution?: Evolution;
  ocrLanguages?: OcrLanguages;
}

export interface Analysis {
  draft: TaskDraft;
  images: Record<string, Buffer>;
  findings: Pick<Findings, 'warnings' | 'each' | 'loops' | 'dropped'>;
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

/** The row that the steps are to follow, if any. */
function rowToFollow(
  { each, loopFrom, insideLoop }: AnalysisRequest,
  offers: ShownRow[],
  choose: (each: string) => ShownRow,
) {
  if (each !== undefined) return choose(each);
  if (insideLoop !== undefined) return offers[0];
  const again = offers.find(({ firstUse }) => firstUse.index === loopFrom);
  if (loopFrom !== undefined && !again)
    throw new AnalysisError('The row of the earlier loop is not found again. Give each');
  return again;
}

// Through JSON, to shed the fields that are undefined.
const plain = (steps: Step[]) => JSON.parse(JSON.stringify(steps)) as Step[];

async function analyzeWith(vision: Vision, request: AnalysisRequest): Promise<Analysis> {
  const { dir, name, params: given = {}, restore = [], keepLiteral = [], pointsOnly } = request;
  const reader = new PixelReader(vision, dir, Object.values(given));
  const recorded = await readFrames(dir);
  const frames = await reader.read(pointsOnly ? [pointedFrame(recorded)] : recorded.filter((it) => !isPointing(it)));

  const kept = runPasses(frames, Object.values(given));
  const takenNames = [...Object.keys(given), ...(request.takenNames ?? [])];
  const shown = anchorLoneTargets(draftSteps(withRestored(kept, frames, restore), takenNames), Object.values(given));
  if (!frames[0] || !shown.length) throw new AnalysisError('The recording holds no input that could be replayed');

  const tables = await readSeenTables(dir);
  const offers = shownRows(tables, shown, frames);
  const row = rowToFollow(request, offers, (each) => chooseRow(tables, shown, frames, each));
  const drafts = row ? typeCopiedCells(shown, row, frames) : shown;
  const { steps: withParams, params } = parameterize(drafts, given, keepLiteral);
  const names = [...takenNames, ...withParams.flatMap((step) => (step.action === 'read' ? step.as : []))];
  const loop = row && {
    row,
    frames,
    variable: request.insideLoop ?? freeName('row', names),
    list: freeName('rows', names),
    from: request.insideLoop ? 0 : firstFrameOfRound(drafts, row, frames),
  };
  const follower = loop && new RowFollower(loop.row, loop.variable, frames, keepLiteral);
  const inputs = follower ? follower.follow(withParams, drafts, loop.from) : withParams;

  // To the outcome, the cells of the row are values like those of parameters.
  const cells = follower?.values ?? {};
  const values = { ...cells, ...given };
  const varying = {
    ...Object.fromEntries(Object.entries(cells).map(([key, text]) => [key, { default: text }])),
    ...params,
  };
  const warned = withWarnings(plain(inputs), frames);
  const recordedAftermath = pointsOnly ? undefined : await readAftermath(dir);
  const aftermath = await withPaintedChanges(vision, recordedAftermath, warned, {
    dir,
    frames,
    values: Object.values(values),
  });
  const checked = await withPaintedQuestions(vision, withOutcome(warned, varying, frames, aftermath), {
    dir,
    frames,
    values,
  });
  const flat = follower ? checked.map((step) => follower.loosen(step)) : checked;
  const ticked = loop ? followTickBoxes(flat, loop) : flat;
  const makesLoop = loop && !request.insideLoop;
  const steps = plain(
    mapSteps(makesLoop ? withLoop(ticked, loop) : ticked, (step) => ({ ...step, description: describeStep(step) })),
  );
  if (flat.length > LIMITS.steps)
    throw new AnalysisError(`The recording makes ${flat.length} steps, and a task has at most ${LIMITS.steps}`);

  const images: Record<string, Buffer> = {};
  for (const { image } of flat.flatMap(targetsOf)) {
    if (image) images[image] = reader.crops.get(image) ?? (await readFile(join(dir, `${image}.png`)));
  }
  const { description, successCriteria, evolution } = request;
  const draft = { name: name ?? nameFor(flat, frames[0]), description, successCriteria, evolution, params, steps };
  const findings = {
    warnings: [
      ...(makesLoop ? [...loopWarnings(flat, loop, aftermath), ...tickBoxWarnings(ticked, loop)] : []),
      ...(request.insideLoop ? sameTextWarnings(flat, request.insideLoop) : []),
    ],
    each: row?.key.text,
    loops: offers
      .filter(({ table }) => table.role !== 'table' || table.headers.some(Boolean))
      .map(({ key, table }) => ({
        each: key.text,
        columns: table.headers.filter(Boolean),
        rows: table.rowCount,
        window: table.window.title,
      })),
    dropped: droppedGestures(frames, kept, restore),
  };
  return { draft, images, findings };
}
