import { describeTarget } from '@reprise/engine/target/describe';
import {
  type Frame,
  fill,
  type Run,
  type Step,
  type StepEvidence,
  type Task,
  targetsOf,
  walkTask,
} from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import type { RecordingStore } from '../recordings/store.ts';
import type { RunStore } from '../runs/store.ts';
import type { TaskStore } from '../tasks/store.ts';

export interface EvidenceDependencies {
  tasks: TaskStore;
  recordings: RecordingStore;
  runs: RunStore;
}

/** The version of a task that a run used, unless the task has been deleted. */
function versionOf(tasks: TaskStore, { id, version }: { id: string; version: number }): Task | undefined {
  try {
    return tasks.version(id, version);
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

async function evidenceIn(recordings: RecordingStore, task: Task, run: Run): Promise<StepEvidence[]> {
  const { recordingId } = task;
  const recorded = recordingId ? await recordings.frames(recordingId).catch(() => []) : [];
  const frames = new Map(recorded.map((frame) => [frame.index, frame]));
  const steps = new Map(walkTask(task).map(({ step }) => [step.id, step]));

  function describe(stepId: string, step: Step): StepEvidence {
    const [target] = targetsOf(step);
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
  return [...new Set(run.steps.map(({ stepId }) => stepId))].flatMap((stepId) => {
    const step = steps.get(stepId);
    return step ? describe(stepId, step) : [];
  });
}

/** What was recorded of each of a run's steps, once for all rounds of a loop. Nothing is left of a deleted task. */
export async function evidenceOf({ tasks, recordings, runs }: EvidenceDependencies, run: Run): Promise<StepEvidence[]> {
  const used = runs.tasksOf(run.id).flatMap((it) => versionOf(tasks, it) ?? []);
  return (await Promise.all(used.map((task) => evidenceIn(recordings, task, run)))).flat();
}
