import { expect, test } from 'vitest';
import { drewBullets } from '../../src/vision/bullets.ts';
import { decode, loadSharp } from '../../src/vision/images.ts';
import { menuMarkOf } from '../../src/vision/menu-mark.ts';

async function draw(shapes: string, paper = '#fff', ink = '#222') {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="220" height="26" color="${ink}" fill="${ink}">
    <rect width="220" height="26" fill="${paper}"/>${shapes}</svg>`;
  return decode(await (await loadSharp())(Buffer.from(svg)).png().toBuffer());
}
const words = (text: string, x = 30) => `<text x="${x}" y="18" font-family="DejaVu Sans" font-size="14">${text}</text>`;
const dots = (count: number) =>
  Array.from({ length: count }, (_, i) => `<circle cx="${34 + 9.3 * i}" cy="13" r="3"/>`).join('');

test.each([
  ['dots in place of a placeholder', words('Your password'), dots(6), 'abc123', true],
  ['two dots', '', dots(2), '47', true],
  ['stars', '', words('********'), 'abcd1234', true],
  ['round letters', words('Your name'), words('cocoa'), 'cocoa', false],
  ['full stops that were typed', '', words('so...'), 'so...', false],
  ['nothing', '', '', 'abc123', undefined],
])('typing that drew %s', async (_, before, after, typed, expected) => {
  const [old, now] = [await draw(before), await draw(after)];
  expect(drewBullets(old, now, now.box, typed)).toBe(expected);
});

const BOX = '<rect x="5.5" y="5.5" width="15" height="15" rx="2" fill="none" stroke="currentColor"/>';
const TICK = '<path d="M9 13l3 3l6-7" fill="none" stroke="currentColor" stroke-width="2"/>';

test.each([
  ['empty box', BOX],
  ['ticked box', BOX + TICK],
  ['other', TICK],
  ['other', `${BOX}<rect x="9" y="12" width="8" height="2"/>`],
  ['other', `${BOX}<rect x="6" y="6" width="14" height="14" fill="#3584e4"/>`],
  ['other', '<circle cx="13" cy="13" r="7" fill="none" stroke="currentColor"/>'],
  ['nothing', ''],
])("a menu item's margin shows %s, in a light theme and in a dark one", async (mark, shapes) => {
  expect(menuMarkOf(await draw(shapes + words('Toolbar')))).toBe(mark);
  expect(menuMarkOf(await draw(shapes + words('Toolbar'), '#333', '#eee'))).toBe(mark);
});
