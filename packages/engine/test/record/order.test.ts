// An app's answer to an input can be heard before the input is handled. It must never pass for what was there before.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { sleep, until } from '../../../../tests/support/wait.ts';
import { DesktopHistory } from '../../src/record/desktop-history.ts';
import { FocusTracker } from '../../src/record/focus-tracker.ts';
import { GestureCapture } from '../../src/record/gesture-capture.ts';
import { changedBox } from '../../src/vision/diff.ts';
import { type RunContext, startStage } from '../locate/stage.ts';

const TAB = { type: 'key', keys: 'Tab' };

let stage: RunContext;
beforeAll(async () => {
  stage = await startStage();
});
afterAll(() => stage?.stop());

async function openForm() {
  const { desktop, machine } = stage;
  await machine.closeApps();
  await machine.open('zenity', ['--forms', '--title=Ask', '--add-entry=First', '--add-entry=Second'], /^Ask/);
  await stage.still();
  const history = await DesktopHistory.start(desktop);
  const focus = new FocusTracker(desktop);
  onTestFinished(() => {
    focus.close();
    history.close();
  });
  const window = desktop.display.windows.active();
  const focused = (label: string) =>
    until(`the focus in ${label}`, () => {
      const stateAt = history.stateAt();
      const snapshot = focus.at(stateAt.time, window);
      return snapshot?.target.label === label && { stateAt, snapshot };
    });
  return { window, history, focus, focused };
}

test('the focus from before a key is still known when its move has been heard', async () => {
  const { window, focus, focused } = await openForm();
  const { stateAt } = await focused('First');
  await stage.person.press('Tab');
  await focused('Second');
  expect(focus.at(stateAt.time, window)?.target.label).toBe('First');
  focus.acted(performance.now(), TAB);
  expect(focus.at(stateAt.time, window)).toBeUndefined();
});

test('a key that leaves no time to read the focus goes by what the app said since the key before', async () => {
  const { window, focus, focused } = await openForm();
  const { stateAt } = await focused('First');
  await stage.person.press('Tab');
  await focused('Second');
  focus.acted(stateAt.time, TAB);
  const now = performance.now();
  expect(focus.at(now, window)).toBeUndefined();
  expect((await focus.forKey(now, window))?.target.label).toBe('Second');
  const later = performance.now();
  focus.acted(later, TAB);
  expect(await focus.forKey(later, window)).toBeUndefined();
});

test('what the next input did is not put down to the one before it', async () => {
  const { window, history, focused } = await openForm();
  const { stateAt, snapshot } = await focused('First');
  const capture = new GestureCapture(stage.desktop, history, stateAt, { window }, Promise.resolve(snapshot), snapshot);
  await capture.sample();
  const next = history.stateAt();
  await stage.person.press('Tab');
  await focused('Second');
  await capture.sample();
  capture.end(next);
  expect((await capture.effect()).state).toEqual({ focused: true });
});

test('the picture stays as it was until an input has been handled', async () => {
  const { history, focused } = await openForm();
  await focused('First');
  const stateAt = history.stateAt();
  let handle = () => {};
  const handled = new Promise<void>((resolve) => {
    handle = resolve;
  });
  history.heard({ time: stateAt.time }, handled);
  await stage.person.type('many words');
  await stage.person.see({ role: 'text', text: 'many words' });
  await sleep(100);
  expect(history.stateAt().pixels).toBe(stateAt.pixels);
  handle();
  await until('the words in the picture', () => changedBox(stateAt.pixels, history.stateAt().pixels)?.width > 40);
});
