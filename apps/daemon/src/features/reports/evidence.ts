import { describeTarget } from '@reprise/engine/target/describe';
import { type Frame, fill, type Run, type Step, type StepEvidence, type Task, walkSteps } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import type { RecordingStore } from '../recordings/store.ts';
import type { TaskStore } from '../tasks/store.ts';

export interface EvidenceDependencies {
  tasks: TaskStore;
  recordings: RecordingStore;
}

/** The version of the task that the run used, unless the task has been deleted. */
function versionOf(tasks: TaskStore, run: Run): Task | undefined {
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
export async function evidenceOf({ tasks, recordings }: EvidenceDependencies, run: Run): Promise<StepEvidence[]> {
  const task = versionOf(tasks, run);
  if (!task) return [];
  const { recordingId } = task;
  const recorded = recordingId ? await recordings.frames(recordingId).catch(() => []) : [];
  const frames = new Map(recorded.map((frame) => [frame.index, frame]));
  const steps = new Map(walkSteps(task.steps).map(({ step }) => [step.id, step]));

  function describe(stepId: string, step: Step): StepEvidence {
    const target = 'target' in step ? step.target : undefined;
    const stepFrames = step.frames?.map((index) => frames.get(index)) ?? [];
    const frame = stepFrames.find((it) => target?.image && it?.target?.image === target.image) ?? stepFrames[0];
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
