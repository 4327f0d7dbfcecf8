import type { Analysis, AnalysisRequest } from '@reprise/engine/analyze/analyze';
import { AnalysisError } from '@reprise/engine/analyze/error';
import { reviewOf } from '@reprise/engine/analyze/review';
import { warningsOf } from '@reprise/engine/replay/warnings';
import {
  type AnalyzedTask,
  type AnalyzeRequest,
  type Into,
  mapTask,
  type Task,
  type TaskDraft,
  TaskInput,
  type TaskPreview,
  walkTask,
} from '@reprise/schema';
import type { Settings } from '../../config/settings.ts';
import { ApiError } from '../../http/problems.ts';
import { explainIssues } from '../../http/validation.ts';
import { completeSteps, completeTask } from '../tasks/complete-steps.ts';
import { draftOf } from '../tasks/draft.ts';
import type { ImageStore } from '../tasks/images.ts';
import type { TaskStore } from '../tasks/store.ts';
import { earlierValues, literalFrames, withEarlierSettings } from './earlier-params.ts';
import { readEarlierTask } from './earlier-task.ts';
import { lossesOf } from './losses.ts';
import { keepNotes } from './notes.ts';
import { refineWithClaude } from './refine.ts';
import type { RecordingStore } from './store.ts';

interface Dependencies {
  recordings: RecordingStore;
  tasks: TaskStore;
  images: ImageStore;
  claude: Settings['claude'];
  ocrLanguages: Settings['ocrLanguages'];
  env: NodeJS.ProcessEnv;
}

interface Attempt {
  input: AnalysisRequest;
  result: Analysis;
}

/** The request with as many of the earlier values as its recording still yields parameters for, and its analysis. */
async function analyzeKeeping(request: AnalysisRequest, earlier: Record<string, string>): Promise<Attempt> {
  const { analyzeByRules } = await import('@reprise/engine/analyze/analyze');
  const attempt = async (params: AnalysisRequest['params']): Promise<Attempt | ApiError> => {
    const input = { ...request, params };
    try {
      return { input, result: await analyzeByRules(input) };
    } catch (error) {
      if (error instanceof AnalysisError) return new ApiError('analysis_failed', error.message);
      throw error;
    }
  };
  const withAll = await attempt({ ...earlier, ...request.params });
  if (!(withAll instanceof ApiError)) return withAll;
  let best = Object.keys(earlier).length ? await attempt(request.params) : withAll;
  if (best instanceof ApiError) throw best;
  for (const [name, value] of Object.entries(earlier)) {
    const more = await attempt({ ...best.input.params, [name]: value });
    if (!(more instanceof ApiError)) best = more;
  }
  return best;
}

function refusing<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof AnalysisError ? new ApiError('analysis_failed', error.message) : error;
  }
}

function validated(draft: TaskDraft): TaskInput {
  const { data, error } = TaskInput.safeParse(draft);
  if (error) throw new ApiError('analysis_failed', `The recording makes no valid task: ${explainIssues(error.issues)}`);
  return data;
}

/** The numbers of the steps may stand for others in another version. */
function requireVersion({ name, version }: Task, wanted: number): void {
  if (version !== wanted) throw new ApiError('version_conflict', `"${name}" is at version ${version}, not ${wanted}`);
}

/** Makes tasks of recordings. */
export class RecordingAnalyzer {
  constructor(private readonly deps: Dependencies) {}

  /** Makes a task without saving it. */
  preview(id: string, request: AnalyzeRequest): Promise<TaskPreview> {
    return request.into ? this.#mended(id, request, request.into) : this.#whole(id, request);
  }

  #inputFor(id: string, { params = {}, each, restore, keepLiteral }: AnalyzeRequest): AnalysisRequest {
    const { recordings, ocrLanguages } = this.deps;
    return { dir: recordings.dirOf(id), params, each: each ?? undefined, restore, keepLiteral, ocrLanguages };
  }

  /** Under the name of an earlier analysis, or under none, it is that task's next version. */
  async #whole(id: string, request: AnalyzeRequest): Promise<TaskPreview> {
    const { recordings, tasks, images, claude, env } = this.deps;
    const recording = recordings.getEnded(id);
    const namesake = request.name ? tasks.find(request.name) : undefined;
    const candidate = namesake ?? tasks.madeFrom(id);
    const earlier =
      candidate?.recordingId === id && (request.name ?? candidate.name) === candidate.name ? candidate : undefined;

    const history = earlier && readEarlierTask(tasks, earlier, request.dropParams);
    const given = request.params ?? {};
    const kept = history ? earlierValues(history, given) : {};
    const { input, result } = await analyzeKeeping(
      {
        ...this.#inputFor(id, request),
        name: request.name ?? earlier?.name ?? recording.name ?? undefined,
        description: request.description ?? earlier?.description,
        successCriteria: request.successCriteria ?? earlier?.successCriteria,
        evolution: request.evolution ?? earlier?.evolution,
        keepLiteral: request.keepLiteral ?? (history && literalFrames(history.analyzed, kept)),
        loopFrom:
          request.each === undefined
            ? history?.analyzed.steps.find((it) => it.action === 'each')?.frames?.[0]
            : undefined,
      },
      kept,
    );

    const byRules = validated(result.draft);
    for (const png of Object.values(result.images)) await images.put(png);
    const { draft, ...analysis } = await refineWithClaude(claude, request.claude, {
      dir: input.dir,
      draft: { ...byRules, steps: keepNotes(byRules.steps, earlier?.steps ?? []) },
      named: input.name !== undefined,
      env,
      withParams: async (params) =>
        (await analyzeKeeping({ ...input, params: { ...input.params, ...params } }, {})).result.draft,
    });
    // The checks that Claude adds come from no frame, so the notes of those can be matched only now.
    const frameless = (earlier?.steps ?? []).filter(({ frames, action }) => !frames && action !== 'script');
    const steps = completeSteps(keepNotes(draft.steps, frameless), earlier?.steps);
    const losses = history ? lossesOf(history, { ...draft, steps }) : [];
    const lossWarning = losses.length
      ? [`Version ${earlier?.version} of the task has what this analysis lacks: ${losses.join('; ')}`]
      : [];
    const warnings = [recording.warnings, result.findings.warnings, warningsOf(draft), analysis.warnings, lossWarning];
    return {
      ...draft,
      id: earlier?.id,
      name: earlier || request.name ? draft.name : tasks.freeName(draft.name),
      description: draft.description || undefined,
      successCriteria: draft.successCriteria || undefined,
      params: earlier ? withEarlierSettings(draft, earlier, given) : draft.params,
      steps,
      recordingId: id,
      analysis: {
        ...result.findings,
        ...analysis,
        ...reviewOf(draft),
        values: input.params,
        replaces: earlier && { id: earlier.id, name: earlier.name, version: earlier.version },
        nameTaken: (namesake && !earlier) || undefined,
        losses: losses.length ? losses : undefined,
        warnings: [...new Set(warnings.flat())],
      },
    };
  }

  /** The task of `into`, with the recording in it. */
  async #mended(id: string, request: AnalyzeRequest, into: Into): Promise<TaskPreview> {
    const { recordings, tasks, images } = this.deps;
    const recording = recordings.getEnded(id);
    const task = tasks.get(into.task);
    requireVersion(task, into.version ?? task.version);
    const [{ placeOf }, { namesIn, withPointedTarget, withRecordedSteps }] = await Promise.all([
      import('@reprise/engine/analyze/mend/place'),
      import('@reprise/engine/analyze/mend/mend'),
    ]);
    const place = refusing(() => placeOf(task, into));
    const defaults = Object.entries(task.params ?? {}).flatMap(([name, it]) =>
      it.default ? [[name, it.default] as const] : [],
    );
    const { input, result } = await analyzeKeeping(
      {
        ...this.#inputFor(id, request),
        // A control that is pointed at in a row keeps the way in which its step chose the row.
        insideLoop: into.only ? undefined : place.loop?.as,
        pointsOnly: into.only === 'target',
        takenNames: namesIn(task),
      },
      earlierValues({ recordedValues: new Map(defaults) }, request.params ?? {}),
    );
    const mended = refusing(() => (into.only ? withPointedTarget : withRecordedSteps)(task, place, result.draft));
    for (const png of Object.values(result.images)) await images.put(png);
    // The frames of a step are those of its task's own recording.
    const ownIds = new Set(walkTask(task).map(({ step }) => step.id));
    const written = mapTask(mended, (step) => (step.id && ownIds.has(step.id) ? step : { ...step, frames: undefined }));
    const draft = completeTask(validated(draftOf(written)), task);
    return {
      ...draftOf(draft),
      id: task.id,
      recordingId: id,
      analysis: {
        ...result.findings,
        ...reviewOf(mended),
        values: input.params,
        replaces: { id: task.id, name: task.name, version: task.version },
        warnings: [...new Set([...recording.warnings, ...result.findings.warnings, ...warningsOf(draft)])],
      },
    };
  }

  save(preview: TaskPreview, { replace, into }: Pick<AnalyzeRequest, 'replace' | 'into'>, by?: string): AnalyzedTask {
    const { tasks } = this.deps;
    const { id, name, recordingId, analysis } = preview;
    if (analysis.losses && replace === false) {
      throw new ApiError(
        'would_lose_edits',
        `"${name}" would lose ${analysis.losses.join('; ')}. Give another name, or ask to replace it`,
      );
    }
    if (into && analysis.replaces) requireVersion(tasks.get(analysis.replaces.id), analysis.replaces.version);
    const task = id
      ? tasks.update(id, preview, into ? `Mended at step ${into.from}` : 'Analyzed again', by)
      : tasks.create(preview, 'Analyzed', recordingId, by);
    return { ...task, analysis };
  }
}
