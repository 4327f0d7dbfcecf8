// An app's answer to an input can be heard before the input is handled. It must never pass for what was there before.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { sleep, until } from '../../../../tests/support/wait.ts';
import { Focus } from '../../src/record/focus.ts';
import { Take } from '../../src/record/take.ts';
import { Timeline } from '../../src/record/timeline.ts';
import { changed } from '../../src/vision/diff.ts';
import { type Stage, startStage } from '../locate/stage.ts';

let stage: Stage;
beforeAll(async () => {
  stage = await startStage();
});
afterAll(() => stage?.stop());

async function openForm() {
  const { desktop, machine } = stage;
  await machine.closeApps();
  await machine.open('zenity', ['--forms', '--title=Ask', '--add-entry=First', '--add-entry=Second'], /^Ask/);
  await stage.still();
  const timeline = await Timeline.start(desktop.display);
  const focus = new Focus(desktop);
  onTestFinished(() => {
    focus.close();
    timeline.close();
  });
  const window = desktop.display.windows.active();
  const focused = (label: string) =>
    until(`the focus in ${label}`, () => {
      const moment = timeline.moment();
      const sight = focus.at(moment.time, window);
      return sight?.target.label === label && { moment, sight };
    });
  return { window, timeline, focus, focused };
}

test('the focus from before a key is still known when its move has been heard', async () => {
  const { window, focus, focused } = await openForm();
  const { moment } = await focused('First');
  await stage.person.press('Tab');
  await focused('Second');
  expect(focus.at(moment.time, window)?.target.label).toBe('First');
  focus.acted(performance.now());
  expect(focus.at(moment.time, window)).toBeUndefined();
});

test('a key that leaves no time to read the focus goes by what the app said since the key before', async () => {
  const { window, focus, focused } = await openForm();
  const { moment } = await focused('First');
  await stage.person.press('Tab');
  await focused('Second');
  focus.acted(moment.time);
  const now = performance.now();
  expect(focus.at(now, window)).toBeUndefined();
  expect((await focus.forKey(now, window))?.target.label).toBe('Second');
  const later = performance.now();
  focus.acted(later);
  expect(await focus.forKey(later, window)).toBeUndefined();
});

test('what the next input did is not put down to the one before it', async () => {
  const { window, timeline, focused } = await openForm();
  const { moment, sight } = await focused('First');
  const take = new Take(timeline, moment, { window }, Promise.resolve(sight), sight);
  await take.sample();
  const next = timeline.moment();
  await stage.person.press('Tab');
  await focused('Second');
  await take.sample();
  take.end(next);
  expect((await take.effect()).state).toEqual({ focused: true });
});

test('the picture stays as it was until an input has been handled', async () => {
  const { timeline, focused } = await openForm();
  await focused('First');
  const moment = timeline.moment();
  let handle = () => {};
  const handled = new Promise<void>((resolve) => {
    handle = resolve;
  });
  timeline.heard({ time: moment.time }, handled);
  await stage.person.type('many words');
  await stage.person.see({ role: 'text', text: 'many words' });
  await sleep(100);
  expect(timeline.moment().pixels).toBe(moment.pixels);
  handle();
  await until('the words in the picture', () => changed(moment.pixels, timeline.moment().pixels)?.width > 40);
});
