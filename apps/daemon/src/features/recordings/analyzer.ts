import type { Analysis, AnalysisRequest } from '@reprise/engine/analyze/analyze';
import { warningsOf } from '@reprise/engine/replay/warnings';
import { type AnalyzedTask, type AnalyzeRequest, TaskInput, type TaskPreview } from '@reprise/schema';
import type { Settings } from '../../config/settings.ts';
import { ApiError } from '../../http/problems.ts';
import { explainIssues } from '../../http/validation.ts';
import { completeSteps } from '../tasks/complete-steps.ts';
import type { ImageStore } from '../tasks/images.ts';
import type { TaskStore } from '../tasks/store.ts';
import { earlierValues, withEarlierSettings } from './earlier-params.ts';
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
  const { AnalysisError, analyzeByRules } = await import('@reprise/engine/analyze/analyze');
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

/** Makes tasks of recordings. */
export class RecordingAnalyzer {
  constructor(private readonly deps: Dependencies) {}

  /**
   * Makes a task without saving it. Under the name of an earlier analysis, or under none, it is that task's next
   * version.
   */
  async preview(id: string, request: AnalyzeRequest): Promise<TaskPreview> {
    const { recordings, tasks, images, claude, ocrLanguages, env } = this.deps;
    const recording = recordings.getEnded(id);
    const candidate = (request.name && tasks.find(request.name)) || tasks.madeFrom(id);
    const earlier =
      candidate?.recordingId === id && (request.name ?? candidate.name) === candidate.name ? candidate : undefined;

    const history = earlier && readEarlierTask(tasks, earlier);
    const given = request.params ?? {};
    const { input, result } = await analyzeKeeping(
      {
        dir: recordings.dirOf(id),
        name: request.name ?? earlier?.name ?? recording.name ?? undefined,
        description: request.description ?? earlier?.description,
        successCriteria: request.successCriteria ?? earlier?.successCriteria,
        evolution: request.evolution ?? earlier?.evolution,
        params: given,
        ocrLanguages,
      },
      history ? earlierValues(history, given) : {},
    );

    const { data: byRules, error } = TaskInput.safeParse(result.draft);
    if (error)
      throw new ApiError('analysis_failed', `The recording makes no valid task: ${explainIssues(error.issues)}`);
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
    return {
      ...draft,
      id: earlier?.id,
      name: earlier || request.name ? draft.name : tasks.freeName(draft.name),
      params: earlier ? withEarlierSettings(draft, earlier, given) : draft.params,
      steps,
      recordingId: id,
      analysis: {
        ...analysis,
        losses: losses.length ? losses : undefined,
        warnings: [...new Set([...recording.warnings, ...warningsOf(draft), ...analysis.warnings, ...lossWarning])],
      },
    };
  }

  save(preview: TaskPreview, { replace }: Pick<AnalyzeRequest, 'replace'>, by?: string): AnalyzedTask {
    const { tasks } = this.deps;
    const { id, name, recordingId, analysis } = preview;
    if (analysis.losses && replace === false) {
      throw new ApiError(
        'would_lose_edits',
        `"${name}" would lose ${analysis.losses.join('; ')}. Give another name, or ask to replace it`,
      );
    }
    const task = id
      ? tasks.update(id, preview, 'Analyzed again', by)
      : tasks.create(preview, 'Analyzed', recordingId, by);
    return { ...task, analysis };
  }
}
