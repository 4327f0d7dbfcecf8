// A page's slider is only its thumb in the tree, and a spin button only its input. The track and the arrows lie outside.

import type { Point } from '@reprise/schema';
import { distance, pointIn } from '../../geometry.ts';
import type { Element } from '../ports/accessibility.ts';

const TALLEST_TRACK = 70;
const DEEPEST_THUMB = 3;

/** From an element upwards, the low and wordless containers that it lies in. */
async function stripsAround(line: Element[]): Promise<Element[]> {
  const strips: Element[] = [];
  for (const it of line.slice(0, DEEPEST_THUMB)) {
    const box = it.quirks.showsWebPages && (await it.role()) === 'section' && !(await it.words()) && (await it.box());
    if (!box || box.height > TALLEST_TRACK) break;
    strips.push(it);
  }
  return strips;
}

/** The strip along which a slider's thumb moves. */
export async function trackOf(slider: Element): Promise<Element | undefined> {
  const thumb = await slider.box();
  if (!thumb || thumb.width > 2 * thumb.height) return undefined;
  for (const strip of await stripsAround(await slider.ancestors()))
    if (((await strip.box())?.width ?? 0) > 3 * thumb.width) return strip;
  return undefined;
}

/** The spin button or slider that a press on this blank part of a page may work. Only a new value proves that it did. */
export async function adjustableAround(hit: Element, point: Point): Promise<Element | undefined> {
  const line = [hit, ...(await hit.ancestors())];
  // A quick press has brought the thumb, or the knob that is drawn in it, under the pointer. Its box is still the old one.
  for (const it of line.slice(0, 2)) if ((await it.role()) === 'slider' && (await trackOf(it))) return it;
  const strips = await stripsAround(line);
  const [only, other] = (await strips[0]?.children()) ?? [];
  if (only && !other && (await only.role()) === 'spin button') return (await only.states()).editable ? only : undefined;
  for (const strip of strips) {
    const thumbs: { slider: Element; away: number }[] = [];
    for (const slider of (await strip.search(['slider'], 'visible')) ?? []) {
      const [box, track] = await Promise.all([slider.box(), trackOf(slider)]);
      if (box && track && strips.includes(track)) thumbs.push({ slider, away: distance(pointIn(box), point) });
    }
    // Of the two thumbs of a range, the nearer one comes to the press.
    if (thumbs.length) return thumbs.sort((a, b) => a.away - b.away)[0]?.slider;
  }
  return undefined;
}
