import { type AnalyzedTask, type AnalyzeRequest, type Step, TaskInput, type TaskPreview } from '@reprise/schema';
import { ApiError } from '../http/problems.ts';
import { explainIssues } from '../http/validation.ts';
import type { Services } from '../services.ts';
import { completeSteps } from '../tasks/draft.ts';

/** A person's note stays with the step that comes from the same frames. */
function keepNotes(steps: Step[], earlier: Step[]): Step[] {
  const noted = earlier.filter(({ note }) => note);
  return steps.map((step) => {
    const same = ({ action, frames }: Step) =>
      action === step.action && frames?.some((it) => step.frames?.includes(it));
    const note = step.note ?? noted.find(same)?.note;
    return note ? { ...step, note } : step;
  });
}

/** Turns a recording into a task that is not saved yet. Under the same name, or none, it replaces an earlier analysis. */
export async function previewTask(
  { recordings, tasks, images }: Services,
  id: string,
  request: AnalyzeRequest,
): Promise<TaskPreview> {
  const recording = recordings.getEnded(id);
  const sibling = (request.name && tasks.find(request.name)) || tasks.madeFrom(id);
  const earlier = sibling?.recordingId === id && (request.name ?? sibling.name) === sibling.name ? sibling : undefined;

  const { AnalysisError, analyzeByRules } = await import('@reprise/engine/analyze/analyze');
  const result = await analyzeByRules({
    dir: recordings.dirOf(id),
    name: request.name ?? earlier?.name ?? recording.name ?? undefined,
    description: request.description ?? earlier?.description,
    successCriteria: request.successCriteria ?? earlier?.successCriteria,
    evolution: request.evolution ?? earlier?.evolution,
    params: request.params,
  }).catch((error: unknown) => {
    throw error instanceof AnalysisError ? new ApiError('analysis_failed', error.message) : error;
  });

  const { data: draft, error } = TaskInput.safeParse(result.draft);
  if (error) throw new ApiError('analysis_failed', `The recording makes no valid task: ${explainIssues(error.issues)}`);
  for (const png of Object.values(result.images)) await images.put(png);
  return {
    ...draft,
    id: earlier?.id,
    name: earlier || request.name ? draft.name : tasks.freeName(draft.name),
    steps: completeSteps(keepNotes(draft.steps, earlier?.steps ?? []), earlier?.steps),
    recordingId: id,
    analysis: { warnings: [...new Set([...recording.warnings, ...result.warnings])] },
  };
}

export function saveTask({ tasks }: Services, preview: TaskPreview): AnalyzedTask {
  const { id, recordingId, analysis } = preview;
  const task = id ? tasks.update(id, preview, 'Analyzed again') : tasks.create(preview, 'Analyzed', recordingId);
  return { ...task, analysis };
}
