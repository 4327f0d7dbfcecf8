// Makes a task as a person does: with the real recorder and the real analysis, on a fake desktop.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TaskInput } from '@reprise/schema';
import { onTestFinished } from 'vitest';
import { type AnalysisRequest, analyzeByRules } from '../../src/analyze/analyze.ts';
import { pointIn } from '../../src/geometry.ts';
import { Progress } from '../../src/progress.ts';
import { type Recording, startRecording } from '../../src/record/recorder.ts';
import type { FakeDesktop } from './desktop.ts';
import type { Widget } from './widgets.ts';

const HOVER_MS = 200;
const PAUSE_MS = 600;

/** Somebody who works at an easy pace. */
function personAt({ person, clock }: FakeDesktop, recording: Recording) {
  const progress = Progress.on(clock, 600_000);
  const wait = (ms = PAUSE_MS) => progress.sleep(ms);
  return {
    wait,
    async click(it: Widget, point = pointIn(it.box)) {
      await person.move(point);
      await wait(HOVER_MS);
      await person.click(progress, point);
      await wait();
    },
    mark: recording.mark,
    hover: (it: Widget) => person.move(pointIn(it.box)).then(() => wait()),
    type: (text: string) => person.type(progress, text, {}).then(() => wait()),
    press: (keys: string) => person.press(progress, keys, {}).then(() => wait()),
  };
}

type Work = (person: ReturnType<typeof personAt>) => Promise<unknown>;

async function recordInto(dir: string, desktop: FakeDesktop, work: Work): Promise<void> {
  const recording = await startRecording(desktop, { dir, onFrame() {}, onWarning() {} });
  const person = personAt(desktop, recording);
  await person.wait();
  await work(person);
  await recording.stop();
}

/** Records what `work` does. The recording lasts until the test ends, and may be analyzed in several ways. */
export async function record(desktop: FakeDesktop, work: Work) {
  const dir = await mkdtemp(join(tmpdir(), 'reprise-unit-'));
  onTestFinished(() => rm(dir, { recursive: true }));
  await desktop.clock.drive(recordInto(dir, desktop, work));
  const analyze = async (request: Partial<AnalysisRequest> = {}) => {
    const { draft, findings } = await analyzeByRules({ dir, name: 'Test', ...request });
    return { task: TaskInput.parse(draft), ...findings };
  };
  return { dir, analyze };
}

/** The task that comes of what `work` does. `params` are the values that are to become parameters. */
export async function demonstrate(desktop: FakeDesktop, work: Work, params: Record<string, string> = {}) {
  const dir = await mkdtemp(join(tmpdir(), 'reprise-unit-'));
  try {
    await desktop.clock.drive(recordInto(dir, desktop, work));
    return TaskInput.parse((await analyzeByRules({ dir, name: 'Test', params })).draft);
  } finally {
    await rm(dir, { recursive: true });
  }
}
