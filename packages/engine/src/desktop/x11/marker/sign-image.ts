// Draws the sign: a pill with a light, a title and a line of detail.
import { loadSharp } from '../../../vision/images.ts';
import type { SignWords } from '../../ports/display.ts';
import { escaped } from './image.ts';

export const SIGN_SIZE = { width: 440, height: 30 };

const DETAIL_X = 106;
/** The room for the detail, in letters of the average width. */
const DETAIL_LETTERS = 50;

const widthOf = (letters: string[]): number =>
  letters.reduce((sum, char) => sum + (/[\u2e80-\u{1faff}MW]/u.test(char) ? 1.8 : 1), 0);

function shortened(text: string): string {
  const letters = [...text.replace(/\s+/g, ' ')];
  const fitting = letters.slice(0, DETAIL_LETTERS).filter((_, i) => widthOf(letters.slice(0, i + 1)) <= DETAIL_LETTERS);
  return fitting.length < letters.length ? `${fitting.slice(0, -1).join('')}…` : letters.join('');
}

/** Red, green, blue and alpha. Its corners are transparent, from which a capture learns the colour of the desktop. */
export async function drawSign({ title, detail, isLive }: SignWords): Promise<Buffer> {
  const sharp = await loadSharp();
  const { width, height } = SIGN_SIZE;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12">
    <rect x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" rx="${height / 2}" fill="#1f2328" stroke="#fff"/>
    <circle cx="17" cy="15" r="5" fill="${isLive ? '#ff4d4f' : '#f5b301'}"/>
    <text x="29" y="19" font-weight="bold" fill="#fff">${escaped(title)}</text>
    <text x="${DETAIL_X}" y="19" fill="#d7dce2">${escaped(shortened(detail))}</text></svg>`;
  return sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
}
