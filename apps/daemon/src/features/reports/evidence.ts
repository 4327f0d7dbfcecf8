import { describeTarget } from '@reprise/engine/target/describe';
import { type Frame, fill, type Run, type Step, type StepEvidence, type Task } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import type { Services } from '../../services.ts';
import { withFallbacks } from '../tasks/draft.ts';

function versionOf({ tasks }: Services, run: Run): Task | undefined {
  try {
    return tasks.version(run.taskId, run.taskVersion);
  } catch (error) {
    if (error instanceof ApiError) return undefined;
    throw error;
  }
}

function recordedScreen(recordingId: string, frame?: Frame): Pick<StepEvidence, 'screenshot' | 'box'> {
  if (!frame?.screenshots.full) return {};
  const [box, origin] = [frame.target?.box, frame.window?.box];
  return {
    screenshot: `/recordings/${recordingId}/screenshots/${frame.screenshots.full}`,
    box: box && origin && { ...box, x: box.x + origin.x, y: box.y + origin.y },
  };
}

/** What was recorded of each of a run's steps. Nothing is left once its task is deleted. */
export async function evidenceOf(services: Services, run: Run): Promise<StepEvidence[]> {
  const task = versionOf(services, run);
  if (!task) return [];
  const { recordingId } = task;
  const recorded = recordingId ? await services.recordings.frames(recordingId).catch(() => []) : [];
  const frames = new Map(recorded.map((frame) => [frame.index, frame]));
  const steps = new Map(withFallbacks(task.steps).map((step) => [step.id, step]));

  function describe(stepId: string, step: Step): StepEvidence {
    const target = 'target' in step ? step.target : undefined;
    const own = step.frames?.map((index) => frames.get(index)) ?? [];
    const frame = own.find((it) => target?.image && it?.target?.image === target.image) ?? own[0];
    return {
      stepId,
      note: step.note,
      target: target && fill(describeTarget(target), run.params),
      image: target?.image && `/images/${target.image}`,
      ...(recordingId && recordedScreen(recordingId, frame)),
    };
  }
  return run.steps.flatMap(({ stepId }) => {
    const step = steps.get(stepId);
    return step ? describe(stepId, step) : [];
  });
}
