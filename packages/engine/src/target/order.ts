// The place of a control among twins that nothing else tells apart. It counts only while all around them reads the same.

import { createHash } from 'node:crypto';
import type { Box, Target, TwinOrder } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { BUTTONS, FIELDS, ITEMS, ROWS, TABLES, TOGGLES } from '../desktop/tree/roles.ts';
import { shownValueOf } from '../desktop/tree/value.ts';
import { rolesAbove, walk } from '../desktop/tree/walk.ts';
import { union } from '../geometry.ts';
import { tidy } from '../text/compare.ts';
import { right, sameRow } from '../vision/boxes.ts';

const HOLDS_VALUE = new Set([...FIELDS, 'slider', 'combo box']);
/** What these hold is data, which comes in another order next time. */
const LISTS = new Set([...TABLES, ...ROWS, ...ITEMS, 'list box']);
const PICTURES = new Set(['image', 'icon', 'canvas', 'drawing area', 'animation', 'video']);
/** These come and go with the window's size, or move by themselves. */
const UNSTEADY = new Set(['scroll bar', 'progress bar', 'level bar', 'tool tip']);
/** A larger container would slow the recorder, and hardly ever reads the same twice. */
const MOST_ELEMENTS = 600;

/** The digest of a short password could be undone by guessing, so such a field's text stays out of it. */
async function mayHideText(element: Element): Promise<boolean> {
  const [role, states] = await Promise.all([element.role(), element.states()]);
  if (role === 'password text') return true;
  return element.quirks.tellsHiddenText === true && (role === 'text' || role === 'entry') && !states.multiLine;
}

/** Whether all that tells it from a twin would show in the digest. A button with no name may be an icon. */
async function isReadable(twin: Element): Promise<boolean> {
  const [role, states, above] = await Promise.all([twin.role(), twin.states(), rolesAbove(twin)]);
  if (above.some((it) => LISTS.has(it))) return false;
  if (await mayHideText(twin)) return !(await twin.textLength());
  if (HOLDS_VALUE.has(role)) return !states.multiLine;
  if (role === 'switch' || (TOGGLES.has(role) && (await twin.attributes()).tag === 'input')) return true;
  const { actionOfSwitch } = twin.quirks;
  if (role === 'toggle button' && actionOfSwitch && (await twin.actionName()) === actionOfSwitch) return true;
  return BUTTONS.has(role) && (await twin.name()) !== '';
}

/** Whether there is a picture in the part of the container that the twin lies in, such as the photograph on its card. */
async function hasPictureBeside(twin: Element, container: Element): Promise<boolean> {
  const line = [twin, ...(await twin.ancestors())];
  const branch = line[line.indexOf(container) - 1];
  // Browsers leave plain containers out of the tree, so a card's photograph may be a mere sibling of its button.
  const pictures = branch && (await walk([branch === twin ? container : branch], { roles: PICTURES }));
  const roles = await Promise.all((pictures ?? []).map((it) => it.role()));
  // Outside a page, an animation is a spinner, which is the same for every twin.
  return !pictures || roles.some((role) => role !== 'animation' || twin.quirks.showsWebPages);
}

async function containerOf(twins: Element[]): Promise<Element | undefined> {
  const [first = [], ...others] = await Promise.all(twins.map((it) => it.ancestors()));
  return first.find((above) => others.every((line) => line.includes(above)));
}

async function heldValueOf(element: Element): Promise<string> {
  return (await mayHideText(element)) ? `${await element.textLength()}` : tidy((await shownValueOf(element)) ?? '');
}

/** What a person reads of an element. The tick of the chosen twin is left out, since a step may find it set already. */
async function readingOf(element: Element, twins: Element[], chosen: Element): Promise<unknown[]> {
  const role = await element.role();
  // A window's name is its title, and a field's words may be its text.
  const isTop = !(await element.ancestors()).length || role === 'document web';
  if (UNSTEADY.has(role) || isTop) return [];
  const holdsValue = HOLDS_VALUE.has(role);
  const [words, value] = await Promise.all([
    holdsValue ? element.name() : element.words(),
    holdsValue ? heldValueOf(element) : undefined,
  ]);
  const place = twins.indexOf(element);
  // A press on a radio button clears another, and a quick one has done so before the app is asked.
  const isCleared = role === 'radio button' || (role === 'check box' && element.quirks.radiosAreCheckBoxes);
  const isTicked = place >= 0 && element !== chosen && !isCleared && (await element.state())?.checked === true;
  return words || holdsValue || place >= 0 ? [[role, words, value, place, isTicked]] : [];
}

/** The line on which the twins follow one label. Fields on other lines then hold a form's values, and name no twin. */
async function lineAfterLabel(twins: Element[], elements: Element[]): Promise<Box | undefined> {
  const [roles, boxes] = await Promise.all([
    Promise.all(twins.map((it) => it.role())),
    Promise.all(twins.map((it) => it.box())),
  ]);
  const [first] = boxes;
  if (!first || !roles.every((it) => HOLDS_VALUE.has(it)) || !boxes.every((it) => it && sameRow(it, first)))
    return undefined;
  const line = boxes.filter((it) => it !== undefined).reduce(union);
  const placeOfLabel = async (it: Element) => ((await it.role()) === 'label' && (await it.words()) && it.box()) || [];
  const labels = (await Promise.all(elements.map(placeOfLabel))).flatMap((it) => it ?? []);
  const beside = labels.filter((it) => sameRow(it, line) && it.x < right(line));
  return beside.length && beside.every((it) => it.x < line.x) ? line : undefined;
}

async function withoutOtherLines(elements: Element[], line: Box | undefined): Promise<Element[]> {
  if (!line) return elements;
  const isElsewhere = async (it: Element) => {
    const box = HOLDS_VALUE.has(await it.role()) && (await it.box());
    return box && !sameRow(box, line);
  };
  const elsewhere = await Promise.all(elements.map(isElsewhere));
  return elements.filter((_, i) => !elsewhere[i]);
}

/** `undefined` where order must not pick. `twins` are in the order of the tree. */
export async function orderOf(chosen: Element, twins: Element[]): Promise<TwinOrder | undefined> {
  const container = twins.length > 1 && twins.includes(chosen) && (await containerOf(twins));
  if (!container || !(await Promise.all(twins.map(isReadable))).every(Boolean)) return undefined;
  const elements = await walk([container]);
  if (elements.length > MOST_ELEMENTS || !twins.every((it) => elements.includes(it))) return undefined;
  if ((await Promise.all(twins.map((it) => hasPictureBeside(it, container)))).includes(true)) return undefined;
  const telling = await withoutOtherLines(elements, await lineAfterLabel(twins, elements));
  const readings = (await Promise.all(telling.map((it) => readingOf(it, twins, chosen)))).flat();
  const digest = createHash('sha256').update(JSON.stringify(readings)).digest('hex');
  return { index: twins.indexOf(chosen), count: twins.length, digest };
}

/** The twin in the recorded place, if there are as many as there were and nothing around them reads differently. */
export async function twinInOrder(twins: Element[], { order }: Target): Promise<Element | undefined> {
  const twin = order?.count === twins.length ? twins[order.index] : undefined;
  return twin && (await orderOf(twin, twins))?.digest === order?.digest ? twin : undefined;
}
