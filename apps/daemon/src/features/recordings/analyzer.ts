import { warningsOf } from '@reprise/engine/replay/warnings';
import { type AnalyzedTask, type AnalyzeRequest, TaskInput, type TaskPreview } from '@reprise/schema';
import type { Settings } from '../../config/settings.ts';
import { ApiError } from '../../http/problems.ts';
import { explainIssues } from '../../http/validation.ts';
import { completeSteps } from '../tasks/complete-steps.ts';
import type { ImageStore } from '../tasks/images.ts';
import type { TaskStore } from '../tasks/store.ts';
import { keepNotes } from './notes.ts';
import { refineWithClaude } from './refine.ts';
import type { RecordingStore } from './store.ts';

interface Dependencies {
  recordings: RecordingStore;
  tasks: TaskStore;
  images: ImageStore;
  claude: Settings['claude'];
  env: NodeJS.ProcessEnv;
}

/** Makes tasks of recordings. */
export class RecordingAnalyzer {
  constructor(private readonly deps: Dependencies) {}

  /**
   * Makes a task without saving it. Under the name of an earlier analysis, or under none, it is that task's next
   * version.
   */
  async preview(id: string, request: AnalyzeRequest): Promise<TaskPreview> {
    const { recordings, tasks, images, claude, env } = this.deps;
    const recording = recordings.getEnded(id);
    const candidate = (request.name && tasks.find(request.name)) || tasks.madeFrom(id);
    const earlier =
      candidate?.recordingId === id && (request.name ?? candidate.name) === candidate.name ? candidate : undefined;

    const { AnalysisError, analyzeByRules } = await import('@reprise/engine/analyze/analyze');
    const input = {
      dir: recordings.dirOf(id),
      name: request.name ?? earlier?.name ?? recording.name ?? undefined,
      description: request.description ?? earlier?.description,
      successCriteria: request.successCriteria ?? earlier?.successCriteria,
      evolution: request.evolution ?? earlier?.evolution,
      params: request.params,
    };
    const result = await analyzeByRules(input).catch((error: unknown) => {
      throw error instanceof AnalysisError ? new ApiError('analysis_failed', error.message) : error;
    });

    const { data: byRules, error } = TaskInput.safeParse(result.draft);
    if (error)
      throw new ApiError('analysis_failed', `The recording makes no valid task: ${explainIssues(error.issues)}`);
    for (const png of Object.values(result.images)) await images.put(png);
    const { draft, ...analysis } = await refineWithClaude(claude, request.claude, {
      dir: input.dir,
      draft: { ...byRules, steps: keepNotes(byRules.steps, earlier?.steps ?? []) },
      named: input.name !== undefined,
      env,
      withParams: async (params) => (await analyzeByRules({ ...input, params: { ...input.params, ...params } })).draft,
    });
    // The checks that Claude adds come from no frame, so the notes of those can be matched only now.
    const frameless = (earlier?.steps ?? []).filter(({ frames, action }) => !frames && action !== 'script');
    return {
      ...draft,
      id: earlier?.id,
      name: earlier || request.name ? draft.name : tasks.freeName(draft.name),
      steps: completeSteps(keepNotes(draft.steps, frameless), earlier?.steps),
      recordingId: id,
      analysis: {
        ...analysis,
        warnings: [...new Set([...recording.warnings, ...warningsOf(draft), ...analysis.warnings])],
      },
    };
  }

  save(preview: TaskPreview): AnalyzedTask {
    const { tasks } = this.deps;
    const { id, recordingId, analysis } = preview;
    const task = id ? tasks.update(id, preview, 'Analyzed again') : tasks.create(preview, 'Analyzed', recordingId);
    return { ...task, analysis };
  }
}
