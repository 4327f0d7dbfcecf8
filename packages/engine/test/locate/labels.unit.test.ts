// Words stand for a control only where they are seen to belong to it.
import { afterAll, describe, expect, test } from 'vitest';
import { contains } from '../../src/geometry.ts';
import { draw, frame, look, patch, rawPatch, record, vision, words } from '../vision/drawing.ts';

afterAll(() => vision.close());

describe('a label with a field under it and a button to its right', () => {
  const FIELD = { x: 20, y: 60, width: 300, height: 26 };
  // Words that are not centred keep the button from being known as one.
  const labelAndButton = [words(20, 50, 'Replace with'), frame(340, 32, 160, 26), words(348, 50, 'Find')];
  const dialog = () => draw(labelAndButton, frame(20, 60, 300, 26));

  test('leads to the side that was recorded, and to no other', async () => {
    const sought = await record(await dialog(), { x: 150, y: 72 }, { typing: true });
    expect(sought.target).toMatchObject({ label: 'Replace with', labelAt: 'above' });
    expect(contains(FIELD, (await look(await dialog(), sought)).point)).toBe(true);
    expect(await look(await draw(labelAndButton), sought)).toMatchObject({ kind: 'absent' });
  });

  test('needs the recorded size to choose, if no side was recorded', async () => {
    const target = { role: 'entry', label: 'Replace with' };
    expect(await look(await dialog(), { target })).toMatchObject({ kind: 'ambiguous' });
    expect(contains(FIELD, (await look(await dialog(), { target: { ...target, box: FIELD } })).point)).toBe(true);
  });
});

describe('a text area', () => {
  const PRESS = { x: 150, y: 120 };

  test.each([
    ['a sentence', [words(20, 70, 'Tell us what went wrong with the order.')]],
    ['the end of a paragraph', [words(20, 52, 'Tell us what went wrong with the order and'), words(20, 70, 'when')]],
  ])('does not have %s as its label', async (_, prose) => {
    const { target } = await record(await draw(prose, frame(20, 80, 300, 90)), PRESS, { typing: true });
    expect(target.label).toBeUndefined();
  });

  test('is not taken for a one-line field, nor the reverse', async () => {
    const form = (height: number) => draw(words(20, 70, 'Remarks'), frame(20, 80, 300, height));
    const [tall, low] = [await record(await form(90), PRESS), await record(await form(24), { x: 150, y: 92 })];
    expect(await look(await form(120), tall)).toMatchObject({ kind: 'found' });
    expect(await look(await form(24), tall)).toMatchObject({ kind: 'absent' });
    expect(await look(await form(90), low)).toMatchObject({ kind: 'absent' });
  });
});

describe('an icon in a highlighted row', () => {
  const bin = (y: number) => `<path d="M400 ${y} h18 l-4 18 h-10 z" fill="#555"/>`;
  const inbox = (names: string[], { highlighted = -1, hasIcon = (_: number) => true } = {}) =>
    draw(
      names.flatMap((name, i) => [
        i === highlighted ? patch(10, 100 + 36 * i, 440, 36, '#b8d0f0') : '',
        words(20, 123 + 36 * i, name),
        hasIcon(i) ? bin(109 + 36 * i) : '',
      ]),
    );
  const NAMES = ['Alder Printing', 'Harbor Supplies', 'Maple Travel'];
  const PRESS = { x: 409, y: 154 };

  test('is the target, in the row that a parameter chooses', async () => {
    const { target, image } = await record(await inbox(NAMES, { highlighted: 1 }), PRESS, { values: [NAMES[1]] });
    expect([target.name, target.near]).toEqual([undefined, 'Harbor Supplies']);
    const other = { target: { ...target, near: 'Maple Travel' }, image, retargeted: true };
    expect(await look(await inbox(NAMES), other)).toMatchObject({ kind: 'found', point: { x: 409, y: 190 } });
  });

  test('keeps its row although no other row showed it', async () => {
    const sought = await record(await inbox(NAMES, { highlighted: 1, hasIcon: (i) => i === 1 }), PRESS);
    const result = await look(await inbox(NAMES, { highlighted: 2, hasIcon: (i) => i === 2 }), sought);
    expect(result).toMatchObject({ kind: 'absent' });
  });
});

describe('a button that the tree described only after the press', () => {
  const pressStart = async (name: string) => {
    const window = await draw(frame(100, 80, 120, 40), words(125, 105, 'Start timer'));
    const readLate = { role: 'push button', name, ancestors: [{ role: 'frame' }] };
    return (await record(window, { x: 160, y: 100 }, { readLate })).target;
  };

  test('is known by the words that it showed, if the tree told of its successor', async () => {
    const { name, ancestors } = await pressStart('Discard');
    expect([name, ancestors]).toEqual(['Start timer', undefined]);
  });

  test('is known by its words, if the successor only has a prefix before them', async () => {
    expect((await pressStart('Restart timer')).name).toBe('Start timer');
  });

  test('is read by itself where the whole window does not name it, and keeps the words of its row', async () => {
    const window = await draw([100, 240].flatMap((x) => [frame(x, 80, 120, 40), words(x + 25, 105, 'Start timer')]));
    const readLate = { role: 'push button', name: 'Discard', near: ['Birch'], ancestors: [{ role: 'frame' }] };
    const { target } = await record(window, { x: 160, y: 100 }, { readLate });
    expect(target).toMatchObject({ name: 'Start timer', near: ['Birch'] });
  });

  test('keeps a name that says more than its caption', async () => {
    expect(await pressStart('Start timer for Birch')).toMatchObject({ name: 'Start timer for Birch', ancestors: [{}] });
  });
});

test('words that were read from the window are sought again, although their crop cannot be read', async () => {
  const window = await draw(frame(100, 80, 120, 40), words(125, 105, 'Replace All'));
  const { target } = await record(window, { x: 160, y: 100 });
  const { image } = await rawPatch(window, { x: 400, y: 200 });
  expect(await look(window, { target, image })).toMatchObject({ kind: 'found', locator: 'ocr' });
  const iconButton = { ...target, ancestors: [{ role: 'frame' }] };
  expect(await look(window, { target: iconButton, image })).not.toMatchObject({ kind: 'found' });
});

test('the words on a glossy button are read', async () => {
  const shades = [225, 230, 235, 240, 245, 250, 255, 255, 250, 245, 240, 235, 230];
  const gloss = Array.from({ length: 28 }, (_, y) =>
    patch(101, 81 + y, 138, 1, `rgb(${shades[y] ?? 242 - y},${(shades[y] ?? 242 - y) / 2 + 127},250)`),
  );
  const window = await draw(frame(100, 80, 140, 30), gloss, words(130, 99, 'Replace All'));
  expect(await look(window, { target: { name: 'Replace All' } })).toMatchObject({ kind: 'found' });
});

test.each([
  ['a diamond', '<path d="M100 95l6-6l6 6l-6 6z"/>', 'found'],
  ['a pale ring', '<circle cx="106" cy="95" r="4.5" fill="none" stroke="#999"/>', 'found'],
  ['a plus sign', '<path d="M101 95h10M106 90v10" stroke="black" stroke-width="2"/>', 'absent'],
])('words after %s are %s', async (_, mark, kind) => {
  const window = await draw(mark, words(120, 102, 'Good value').replace('"14"', '"20"'));
  expect((await look(window, { target: { name: 'Good value' } })).kind).toBe(kind);
});

test("a press beside a spin button's input that changed no value is described from its pixels", async () => {
  const window = await draw(frame(100, 80, 120, 40), words(140, 105, 'Reset'));
  const box = { x: 10, y: 80, width: 80, height: 40 };
  const readLate = { role: 'spin button', ancestors: [{ role: 'frame' }], dom: { tag: 'input' }, box };
  expect((await record(window, { x: 160, y: 100 }, { readLate })).target.name).toBe('Reset');
});

test('the titles of a menu bar stay apart although one has a descender', async () => {
  const menus = [words(10, 20, 'Run'), words(49, 20, 'Options'), words(116, 20, 'Window')];
  expect((await look(await draw(menus), { target: { name: 'Options' } })).kind).toBe('found');
});

test('the words of a menu bar stay apart although their access keys are underlined', async () => {
  const menus = [
    words(100, 100, 'File'),
    words(136, 100, 'Edit'),
    patch(100, 102, 8, 1, 'black'),
    patch(136, 102, 8, 1, 'black'),
  ];
  expect((await look(await draw(menus), { target: { name: 'Edit' } })).kind).toBe('found');
});

test('an empty field is found although its caret covers its left side', async () => {
  const caret = patch(101, 62, 2, 22, 'black');
  const form = await draw(words(40, 78, 'Name:'), frame(100, 60, 300, 26), caret);
  const sought = await record(form, { x: 250, y: 72 }, { typing: true });
  expect(sought.target).toMatchObject({ role: 'entry', label: 'Name' });
});

test('the frame of a group is no part of its title, but a minus sign at a border is a part of its number', async () => {
  const corner = [patch(30, 45, 1, 100, 'black'), patch(30, 45, 6, 1, 'black')];
  const border = [patch(300, 10, 1, 135, 'black'), patch(301, 45, 5, 1, 'black')];
  const { lines } = await vision.layout(await draw(corner, words(39, 50, 'Options'), border, words(307, 50, '250')));
  expect(lines.map(({ box }) => box.x)).toEqual([expect.closeTo(40, -0.5), 301]);
});

describe('a field that continues a labelled one', () => {
  const form = (count: number, { top = 60, more = [] as string[] } = {}) =>
    draw(
      words(20, top + 18, 'Address:'),
      Array.from({ length: count + 1 }, (_, i) => frame(100, top + 32 * i, 300, 26)),
      words(20, top + 32 * count + 18, 'Phone:'),
      more,
    );
  const second = async () => record(await form(3), { x: 250, y: 105 }, { typing: true });

  test('is known as a line of that label', async () => {
    const sought = await second();
    expect(sought.target.fieldLine).toEqual({ label: 'Address', number: 2, count: 3 });
    const moved = await form(3, { top: 124, more: [words(106, 142, 'Mill Lane')] });
    expect(await look(moved, sought)).toMatchObject({ kind: 'found', point: { y: 169 } });
  });

  test.each([
    ['there is another line', 4, []],
    ['a line has gone', 2, []],
    ['it has a label of its own', 3, [words(20, 110, 'Town:')]],
    ['there is a button in its row', 3, [frame(420, 92, 80, 26), words(432, 110, 'Remove')]],
    ['it holds text', 3, [words(106, 110, 'Mill Lane')]],
    ['a line under it holds text', 3, [words(106, 142, 'Mill Lane')]],
  ])('is not pressed when %s', async (_, count, more) => {
    expect(await look(await form(count, { more }), await second())).toMatchObject({ kind: 'absent' });
  });
});

test("a menu's item whose highlight cannot be read is known by the words that it showed before", async () => {
  const menuBeforeHover = await draw(words(110, 75, 'Copy'), words(110, 105, 'Rename'));
  const highlighted = await draw(words(110, 75, 'Copy'), patch(100, 88, 120, 24, 'navy'));
  expect((await record(highlighted, { x: 135, y: 100 }, { menuBeforeHover })).target.name).toBe('Rename');
});

test('a sunken drop-down list is a field, although its light edge runs on past its arrow', async () => {
  const list = [patch(100, 80, 177, 21, '#999'), patch(101, 81, 175, 19), patch(264, 82, 12, 18, '#828282')];
  const { target } = await record(await draw(words(100, 70, 'Country'), list), { x: 160, y: 90 }, { typing: true });
  expect(target).toMatchObject({ role: 'entry', label: 'Country' });
});

test('a field is found while its text is selected, although the highlight looks like a button', async () => {
  const form = [words(30, 95, 'Name:'), frame(100, 80, 175, 21), patch(103, 82, 40, 17, '#b8cfe5')];
  const target = { role: 'entry', label: 'Name', labelAt: 'left' };
  const found = await look(await draw(form, words(105, 95, 'Desk')), { target });
  expect(found).toMatchObject({ kind: 'found', box: { x: 100, width: 175 } });
});

test('words that are as large as they were are pressed on the same letter', async () => {
  const { target } = await record(await draw(words(100, 100, 'Visitor name')), { x: 112, y: 98 });
  expect((await look(await draw(words(200, 150, 'Visitor name')), { target })).point).toEqual({ x: 212, y: 148 });
});

test('an icon is not taken for the larger one that it is a part of', async () => {
  const disk = (x: number) => [patch(x, 100, 18, 18, '#446'), patch(x + 2, 102, 10, 4), patch(x + 7, 110, 4, 4)];
  const disks = [...disk(200), patch(196, 104, 2, 18, '#446'), patch(196, 120, 18, 2, '#446')];
  const recorded = await record(await draw(disk(100), disks), { x: 109, y: 109 });
  expect(recorded.target.area).toBeUndefined();
  expect((await look(await draw(disk(300), disks), recorded)).point.x).toBe(309);
  expect((await look(await draw(disks), recorded)).kind).not.toBe('found');
});
