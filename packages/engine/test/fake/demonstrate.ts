// Makes a task as a person does: with the real recorder and the real analysis, on a fake desktop.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TaskInput } from '@reprise/schema';
import { analyzeByRules } from '../../src/analyze/analyze.ts';
import { pointIn } from '../../src/geometry.ts';
import { Progress } from '../../src/progress.ts';
import { startRecording } from '../../src/record/recorder.ts';
import type { FakeDesktop } from './desktop.ts';
import type { Widget } from './widgets.ts';

const HOVER_MS = 200;
const PAUSE_MS = 600;

/** Somebody who works at an easy pace. */
function personAt({ person, clock }: FakeDesktop) {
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
    type: (text: string) => person.type(progress, text, {}).then(() => wait()),
    press: (keys: string) => person.press(progress, keys, {}).then(() => wait()),
  };
}

/** The task that comes of what `work` does. `params` are the values that are to become parameters. */
export async function demonstrate(
  desktop: FakeDesktop,
  work: (person: ReturnType<typeof personAt>) => Promise<unknown>,
  params: Record<string, string> = {},
) {
  const dir = await mkdtemp(join(tmpdir(), 'reprise-unit-'));
  const record = async () => {
    const recording = await startRecording(desktop, { dir, onFrame() {}, onWarning() {} });
    const person = personAt(desktop);
    await person.wait();
    await work(person);
    await recording.stop();
  };
  try {
    await desktop.clock.drive(record());
    return TaskInput.parse((await analyzeByRules({ dir, name: 'Test', params })).draft);
  } finally {
    await rm(dir, { recursive: true });
  }
}
