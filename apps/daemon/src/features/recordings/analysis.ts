import type { Refinement } from '@reprise/engine/claude/analysis';
import { behaviourOf } from '@reprise/engine/evolve/edit';
import { Failure } from '@reprise/engine/failure';
import { Progress } from '@reprise/engine/progress';
import { describeStep } from '@reprise/engine/replay/actions/table';
import {
  type Analysis,
  type AnalyzedTask,
  type AnalyzeRequest,
  type Step,
  type TaskDraft,
  TaskInput,
  type TaskPreview,
} from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import { explainIssues } from '../../http/validation.ts';
import type { Services } from '../../services.ts';
import { completeSteps, diffLines, toYaml, withFallbacks } from '../tasks/draft.ts';

const CLAUDE_MS = 20 * 60_000;

/** A person's note stays with the step that comes from the same frames, also if a script or a shortcut stood for it. */
function keepNotes(steps: Step[], earlier: Step[]): Step[] {
  const notes = new Map<Step, string[]>();
  for (const old of withFallbacks(earlier)) {
    const frames = (old.action === 'script' ? old.fallback?.at(-1) : old)?.frames;
    const same = steps.filter((step) =>
      frames ? frames.some((it) => step.frames?.includes(it)) : behaviourOf([step]) === behaviourOf([old]),
    );
    const heir = same.find(({ action }) => action === old.action) ?? same.at(-1);
    if (heir && old.note) notes.set(heir, [...(notes.get(heir) ?? []), old.note]);
  }
  return steps.map((step) => ({ ...step, note: step.note ?? notes.get(step)?.join(' ') }));
}

/** Claude's version of the draft; or else the draft, and why. */
async function withClaude(
  { settings }: Services,
  wanted: boolean | undefined,
  refinement: Refinement,
): Promise<{ draft: TaskDraft } & Analysis> {
  const { draft } = refinement;
  if (wanted === false) return { draft, warnings: [] };
  if ('off' in settings.claude) {
    const skipped = `Claude did not clean and name the steps, because ${settings.claude.off}`;
    return { draft, skipped, warnings: wanted ? [skipped] : [] };
  }
  const [{ Claude }, { refine }] = await Promise.all([
    import('@reprise/engine/claude/client'),
    import('@reprise/engine/claude/analysis'),
  ]);
  const claude = new Claude(settings.claude);
  try {
    const refined = await refine(new Progress(CLAUDE_MS), claude, refinement);
    return { ...refined, usage: claude.usage, changes: diffLines(inBrief(draft), inBrief(refined.draft)) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { draft, usage: claude.usage, warnings: [`The task was made by rules alone. ${error.message}`] };
  }
}

/** The task without its evidence, so that a diff of two shows what a person cares about. */
function inBrief({ name, description, params, steps }: TaskDraft): string {
  const described = steps.map((step) => ({ does: describeStep(step), called: step.description }));
  return toYaml({ name, description, params, steps: described });
}

/** Turns a recording into a task that is not saved yet. Under the same name, or none, it replaces an earlier analysis. */
export async function previewTask(services: Services, id: string, request: AnalyzeRequest): Promise<TaskPreview> {
  const { recordings, tasks, images, settings } = services;
  const recording = recordings.getEnded(id);
  const sibling = (request.name && tasks.find(request.name)) || tasks.madeFrom(id);
  const earlier = sibling?.recordingId === id && (request.name ?? sibling.name) === sibling.name ? sibling : undefined;

  const { AnalysisError, analyzeByRules } = await import('@reprise/engine/analyze/analyze');
  const brief = {
    dir: recordings.dirOf(id),
    name: request.name ?? earlier?.name ?? recording.name ?? undefined,
    description: request.description ?? earlier?.description,
    successCriteria: request.successCriteria ?? earlier?.successCriteria,
    evolution: request.evolution ?? earlier?.evolution,
    params: request.params,
  };
  const result = await analyzeByRules(brief).catch((error: unknown) => {
    throw error instanceof AnalysisError ? new ApiError('analysis_failed', error.message) : error;
  });

  const { data: byRules, error } = TaskInput.safeParse(result.draft);
  if (error) throw new ApiError('analysis_failed', `The recording makes no valid task: ${explainIssues(error.issues)}`);
  for (const png of Object.values(result.images)) await images.put(png);
  const { draft, ...analysis } = await withClaude(services, request.claude, {
    dir: brief.dir,
    draft: { ...byRules, steps: keepNotes(byRules.steps, earlier?.steps ?? []) },
    named: brief.name !== undefined,
    env: settings.env,
    withParams: async (params) => (await analyzeByRules({ ...brief, params: { ...brief.params, ...params } })).draft,
  });
  const frameless = (earlier?.steps ?? []).filter(({ frames, action }) => !frames && action !== 'script');
  return {
    ...draft,
    id: earlier?.id,
    name: earlier || request.name ? draft.name : tasks.freeName(draft.name),
    steps: completeSteps(keepNotes(draft.steps, frameless), earlier?.steps),
    recordingId: id,
    analysis: {
      ...analysis,
      warnings: [...new Set([...recording.warnings, ...result.warnings, ...analysis.warnings])],
    },
  };
}

export function saveTask({ tasks }: Services, preview: TaskPreview): AnalyzedTask {
  const { id, recordingId, analysis } = preview;
  const task = id ? tasks.update(id, preview, 'Analyzed again') : tasks.create(preview, 'Analyzed', recordingId);
  return { ...task, analysis };
}
