// A patch of flat colour identifies nothing.
import { afterAll, describe, expect, test } from 'vitest';
import { draw, frame, LOCATORS, look, patch, rawPatch, record, vision, words } from '../vision/drawing.ts';

afterAll(() => vision.close());

const board = (...names: string[]) =>
  draw(
    names.flatMap((name, i) => [patch(10 + 135 * i, 10, 125, 340, '#c4ccd8'), words(20 + 135 * i, 34, name)]),
    patch(16, 50, 113, 36),
    words(22, 73, 'Order toner'),
  );
const IN_THIRD_COLUMN = { x: 342, y: 200 };

describe('a blank patch', () => {
  test.each(['image', 'coordinate'])('is refused by %s, although the place looks the same', async (name) => {
    const sought = await rawPatch(await board('To do', 'Waiting', 'Done'), IN_THIRD_COLUMN);
    const result = await look(await board('To do', 'Waiting', 'In review', 'Done'), sought, [LOCATORS[name]]);
    expect(result).toMatchObject({ kind: 'blind', note: expect.stringContaining('blank patch') });
  });

  test('is refused with a border through it', async () => {
    const pixels = await board('To do', 'Waiting', 'Done');
    const result = await look(pixels, await rawPatch(pixels, { x: 400, y: 340 }));
    expect(result).toMatchObject({ kind: 'blind', note: expect.stringContaining('blank patch') });
  });

  test("gives the keys to the window's one large text area, and does nothing else there", async () => {
    const editor = await draw(words(10, 20, 'File'), frame(4, 30, 552, 326));
    const sought = await rawPatch(editor, IN_THIRD_COLUMN);
    expect(await look(editor, { ...sought, forKeys: true })).toMatchObject({ kind: 'found', point: IN_THIRD_COLUMN });
    expect(await look(editor, sought)).toMatchObject({ kind: 'blind' });
  });

  test('does not give the keys to a column', async () => {
    const pixels = await board('To do', 'Waiting', 'Done');
    const sought = await rawPatch(pixels, IN_THIRD_COLUMN);
    expect(await look(pixels, { ...sought, forKeys: true })).toMatchObject({ kind: 'blind' });
  });
});

describe.each([false, true])('a drop on the blank of a column, from a lossy picture: %s', (lossy) => {
  const recorded = async () => record(await board('To do', 'Waiting', 'Done'), IN_THIRD_COLUMN, { drop: true, lossy });

  test('follows its column, and is not made at its old place', async () => {
    const [sought, moved] = [await recorded(), await board('To do', 'Waiting', 'In review', 'Done')];
    expect(sought.target.area).toBe('spot');
    expect(await look(moved, sought)).toMatchObject({ kind: 'found', point: { x: 342 + 135, y: 200 } });
    expect(await look(moved, sought, [LOCATORS.coordinate])).toMatchObject({ kind: 'blind' });
  });

  test('stops when the heading differs by a letter, or is there twice', async () => {
    const sought = await recorded();
    expect(await look(await board('To do', 'Waiting', 'Gone'), sought)).toMatchObject({ kind: 'blind' });
    const twice = await board('To do', 'Done', 'Done');
    expect(await look(twice, sought, [LOCATORS.coordinate])).toMatchObject({ kind: 'ambiguous' });
  });
});

describe('a click in the blank of a row', () => {
  const folders = (...names: string[]) =>
    draw(
      words(10, 70, 'Desktop'),
      frame(110, 10, 440, 340),
      names.flatMap((name, i) => [words(120, 44 + 26 * i, name), words(470, 44 + 26 * i, 'Folder')]),
    );

  test('follows the words of its row, and stops when they are gone', async () => {
    const sought = await record(await folders('Letters', 'Reports', 'Taxes'), { x: 300, y: 65 });
    expect(sought.target).toMatchObject({ name: 'Reports', beside: true });
    const { point } = await look(await folders('Archive', 'Letters', 'Photos', 'Reports'), sought);
    expect(Math.hypot(point.x - 300, point.y - 117)).toBeLessThan(4);
    expect(await look(await folders('Letters', 'Resorts', 'Taxes'), sought)).toMatchObject({ kind: 'absent' });
  });

  test("is not known by another column's words", async () => {
    const columns = await draw(words(20, 30, 'To do'), words(300, 30, 'Done'), words(20, 70, 'Order toner'));
    expect((await record(columns, { x: 320, y: 65 })).target).toMatchObject({ area: 'spot' });
  });
});

describe('a click into an editor', () => {
  const recorded = async () => record(await draw(frame(4, 30, 552, 326)), IN_THIRD_COLUMN, { typing: true });

  test('is made again in another theme', async () => {
    const tinted = await draw(patch(4, 30, 552, 326, '#a0b090'), words(10, 50, 'Dear all'));
    expect(await look(tinted, await recorded())).toMatchObject({ kind: 'found', point: IN_THIRD_COLUMN });
  });

  test.each([
    ['split in two', [frame(4, 30, 270, 326), frame(284, 30, 270, 326)]],
    ['filled with text', [frame(4, 30, 552, 326), words(10, 300, 'Yours truly')]],
    ['a form', [frame(4, 30, 552, 326), frame(20, 50, 200, 24)]],
  ])('stops when the window is %s', async (_, parts) => {
    expect(await look(await draw(parts), await recorded())).toMatchObject({ kind: 'blind' });
  });
});
