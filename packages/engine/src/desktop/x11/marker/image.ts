// Draws the marker: a rounded arrowhead with a name tag, and the ring that spreads from it at a click.
import type { Point } from '@reprise/schema';
import { loadSharp } from '../../../vision/images.ts';
import type { DesktopSettings } from '../../settings.ts';

export interface MarkerImage {
  width: number;
  height: number;
  /** The pixel that points. */
  hotspot: Point;
  /** Red, green, blue and alpha. The first is the marker at rest, and the others are its pulse. */
  frames: Buffer[];
}

const RING_RADIUS = 22;
const PULSE_FRAMES = 8;
const DART = 'M1.5 1.5 L21 9.5 Q13 11.5 12.4 12.4 Q11.5 13 9.5 21 Z';
const DART_SIZE = 24;
const TAG_HEIGHT = 18;

export const escaped = (text: string) =>
  text.replace(/\p{Cc}/gu, '').replace(/[<>&]/g, (char) => `&#${char.charCodeAt(0)};`);

function withRing(
  rest: Buffer,
  { width, hotspot }: Omit<MarkerImage, 'frames'>,
  rgb: number[],
  part: number,
  scale: number,
) {
  const frame = Buffer.from(rest);
  const radius = (6 + (RING_RADIUS - 8) * (1 - (1 - part) ** 2)) * scale;
  const halfWidth = (2.2 - 1.4 * part) * scale;
  for (let at = 0; at < frame.length; at += 4) {
    const away = Math.hypot(((at / 4) % width) - hotspot.x, Math.floor(at / 4 / width) - hotspot.y);
    const alpha = Math.round(255 * Math.min(1, halfWidth + 0.5 - Math.abs(away - radius)));
    if (alpha > frame.readUInt8(at + 3)) frame.set([...rgb, alpha], at);
  }
  return frame;
}

export async function drawMarker(settings: DesktopSettings, colour: string, name: string): Promise<MarkerImage> {
  const sharp = await loadSharp();
  const { REPRISE_MARKER_SCALE: scale, REPRISE_MARKER_ICON: iconFile, REPRISE_MARKER_LABEL: label = name } = settings;
  const hex = colour.replace('#', '').replace(/^(.)(.)(.)$/, '$1$1$2$2$3$3');
  const [r = 0, g = 0, b = 0] = Buffer.from(hex, 'hex');
  const ink = 0.3 * r + 0.59 * g + 0.11 * b > 160 ? '#111' : '#fff';
  const size = iconFile ? settings.REPRISE_MARKER_ICON_SIZE : DART_SIZE;
  const [hotX = 0, hotY = 0] = iconFile ? settings.REPRISE_MARKER_HOTSPOT.map((it) => Math.min(it, size)) : [];
  const side = Math.round(size * scale);
  const icon =
    iconFile && (await sharp(iconFile).resize(side, side, { fit: 'contain', background: '#0000' }).png().toBuffer());
  const words = /^(off|none)$/i.test(label) ? [] : [...label].slice(0, 40);
  const tagWidth =
    words.length && words.reduce((sum, char) => sum + (/[\u2e80-\u{1faff}MWmw]/u.test(char) ? 11.5 : 7.4), 14);
  const tag = { x: size * 0.7, y: size * 0.8 };

  const extent = (reach: number) => Math.ceil((2 * RING_RADIUS + reach) * scale);
  const [width, height] = [extent(Math.max(size, tag.x + tagWidth)), extent(size)];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <g transform="scale(${scale}) translate(${RING_RADIUS} ${RING_RADIUS})" stroke-linejoin="round">
      ${
        icon
          ? `<image width="${size}" height="${size}" href="data:image/png;base64,${icon.toString('base64')}"/>`
          : `<path d="${DART}" stroke="#222" stroke-width="5"/><path d="${DART}" fill="#${hex}" stroke="#fff" stroke-width="3" paint-order="stroke"/><path d="${DART}" fill="#${hex}"/>`
      }
      ${
        tagWidth
          ? `<rect x="${tag.x}" y="${tag.y}" width="${tagWidth}" height="${TAG_HEIGHT}" rx="9" fill="#${hex}" stroke="#fff"/>
             <text x="${tag.x + tagWidth / 2}" y="${tag.y + 13}" text-anchor="middle" font-family="sans-serif" font-size="11" font-weight="bold" fill="${ink}">${escaped(words.join(''))}</text>`
          : ''
      }
    </g></svg>`;
  const rest = await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
  const hotspot = { x: Math.round((RING_RADIUS + hotX) * scale), y: Math.round((RING_RADIUS + hotY) * scale) };
  const pulse = Array.from({ length: PULSE_FRAMES }, (_, i) =>
    withRing(rest, { width, height, hotspot }, [r, g, b], i / (PULSE_FRAMES - 1), scale),
  );
  return { width, height, hotspot, frames: [rest, ...pulse] };
}
