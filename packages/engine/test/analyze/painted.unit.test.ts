// The outcome of a task in a window with no accessibility tree.
import { afterAll, describe, expect, test } from 'vitest';
import { newMessages } from '../../src/analyze/outcome/painted.ts';
import { questionIn } from '../../src/analyze/outcome/painted-questions.ts';
import { Progress } from '../../src/progress.ts';
import { lookForPaintedLine } from '../../src/replay/checks/appears-painted.ts';
import { decode, toJpeg } from '../../src/vision/images.ts';
import { draw, frame, vision, WINDOW, words } from '../vision/drawing.ts';

afterAll(() => vision.close());

const form = (status = '', { field = 'Lizzy', count = 3, labelY = 40 } = {}) =>
  draw(
    words(20, labelY, 'Customer'),
    frame(120, 22, 200, 26),
    words(126, 40, field),
    words(20, 200, status),
    words(20, 340, `${count} contacts`),
  );

describe('the analysis', () => {
  test('learns a new message, also from a lossy picture', async () => {
    const after = await decode(await toJpeg(await form('Contact saved.'), { quality: 90 }));
    expect(await newMessages(vision, await form(), after)).toEqual(['Contact saved.']);
  });

  test("does not learn a field's value, a counter or words that only moved", async () => {
    const after = await form('', { field: 'Next one', count: 4, labelY: 90 });
    expect(await newMessages(vision, await form(), after)).toEqual([]);
  });
});

test('the question of a dialog is read, without its buttons, and a statement is none', async () => {
  const dialog = (text: string) => draw(words(20, 40, text), frame(200, 100, 100, 30), words(222, 120, 'Confirm'));
  expect(await questionIn(vision, await dialog('Pay invoice Birch 1002 now?'))).toEqual([
    'Pay invoice Birch 1002 now?',
  ]);
  expect(await questionIn(vision, await dialog('Pay invoice Birch 1002.'))).toEqual([]);
});

describe('a replay', () => {
  async function look(before: string, after: string, values = { name: 'Inès' }) {
    const screen = { capture: () => form(after) };
    const run = { vision, values, pixelsBeforeInput: await form(before), desktop: { display: { screen } } };
    const call = { run, written: { appears: 'Saved {{name}} as number #.' } };
    return lookForPaintedLine(new Progress(60_000), call, { box: WINDOW });
  }

  test('sees the message with its own values and numbers', async () => {
    expect(await look('', 'Saved Inès as number 52.')).toMatchObject({ seen: 'new' });
    expect(await look('', 'Saved Иван as number 52.', { name: 'Иван' })).toMatchObject({ seen: 'new' });
  });

  test('does not take a refusal or another value for it', async () => {
    expect(await look('', 'The disk is full.')).toEqual({ seen: 'not', news: ['The disk is full.'] });
    expect(await look('', 'Saved Anna as number 52.')).toMatchObject({ seen: 'not' });
  });

  test('tells a message that was there before', async () => {
    const message = 'Saved Inès as number 52.';
    expect(await look(message, message)).toMatchObject({ seen: 'old' });
  });
});
