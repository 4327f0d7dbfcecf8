// The elements of a tab that are a target, in all of its frames, and where they are on the screen.

import type { Target } from '@reprise/schema';
import type { Frame, Locator } from 'playwright-core';
import { messageOf } from '../../failure.ts';
import { CannotTell } from '../../observation.ts';
import type { PageCandidate, PageElement, PageElementFacts, PageMatches } from '../ports/browser.ts';
import type { InspectOptions } from './inspect.ts';
import { inspect, outOfFrame } from './inspect.ts';
import { pick, type Query } from './pick.ts';
import type { Tab } from './tab.ts';

type AriaRole = Parameters<Frame['getByRole']>[0];

const FIELD: AriaRole[] = ['textbox', 'searchbox', 'combobox', 'spinbutton'];
const BUTTON: AriaRole[] = ['button', 'switch'];
const MENU_ITEM: AriaRole[] = ['menuitem', 'menuitemcheckbox', 'menuitemradio'];

/** What Chromium calls each AT-SPI role in a page. */
const ARIA_ROLES: Record<string, AriaRole[]> = {
  'push button': ['button'],
  'push button menu': ['button'],
  'toggle button': BUTTON,
  switch: ['switch', 'checkbox'],
  'check box': ['checkbox', 'switch'],
  'radio button': ['radio'],
  entry: FIELD,
  text: FIELD,
  'password text': ['textbox'],
  'spin button': ['spinbutton'],
  'combo box': ['combobox'],
  slider: ['slider'],
  link: ['link'],
  heading: ['heading'],
  image: ['img'],
  'page tab': ['tab'],
  'list box': ['listbox'],
  'tree item': ['treeitem'],
  menu: MENU_ITEM,
  'menu item': MENU_ITEM,
  'check menu item': MENU_ITEM,
  'radio menu item': MENU_ITEM,
  'table cell': ['cell', 'gridcell'],
  'column header': ['columnheader'],
  'row header': ['rowheader'],
};
const TEXT_ROLES = new Set([
  'static',
  'label',
  'paragraph',
  'section',
  'list item',
  'caption',
  'description term',
  'description value',
]);
const ANY_CONTROL: AriaRole[] = [...BUTTON, ...FIELD, ...MENU_ITEM, 'link', 'checkbox', 'radio', 'tab'];

/** Whether the DOM can say if this target is there. */
export function canJudge({ role, name, label, dom }: Target): boolean {
  if (role === undefined || TEXT_ROLES.has(role)) return Boolean(name || label || (!role && dom));
  return Object.hasOwn(ARIA_ROLES, role);
}

/** The whole name, whatever its spacing, letter case and closing marks. */
function exactly(name: string): RegExp {
  const words = name
    .replace(/(?<=.)[\s:*.…]+$/, '')
    .trim()
    .split(/\s+/);
  const escaped = words.map((word) =>
    word.replace(/[^\w\u0080-\uffff]/g, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`),
  );
  return new RegExp(`^\\s*${escaped.join('\\s*')}[\\s:*.…]*$`, 'i');
}

const byRoles = (frame: Frame, roles: AriaRole[], name?: string): Locator =>
  roles.map((role) => frame.getByRole(role, name ? { name: exactly(name) } : {})).reduce((all, one) => all.or(one));

type Way = [elements: (frame: Frame) => Locator, query: Partial<Query>];

/** The ways to look for a target, the surest first. */
function waysTo({ role, name, label, byLabel, dom, ancestors }: Target): Way[] {
  const root = (frame: Frame) => frame.locator(':root');
  const isText = role === undefined || TEXT_ROLES.has(role);
  const roles = (role && ARIA_ROLES[role]) || ANY_CONTROL;
  const all = (frame: Frame) => byRoles(frame, roles);
  const called = (words: string): Way => [(frame) => byRoles(frame, roles, words), {}];
  const labelled = (words: string): Way => [all, { label: words, needsLabel: true }];
  if (byLabel && label) {
    const value: Way = [root, { among: 'value', name: undefined, needsLabel: true }];
    return isText || role === 'table cell' ? [value] : [labelled(label)];
  }
  if (name && isText) return [...(role ? [] : [called(name)]), [root, { among: 'text' }]];
  if (name) return [called(name), ...(ancestors || !FIELD.includes(roles[0] as AriaRole) ? [] : [labelled(name)])];
  if (label) return role && isText ? [] : [called(label), labelled(label)];
  const attributes = (['id', 'name', 'type'] as const).map((it) =>
    dom?.[it] ? `[${it}=${JSON.stringify(dom[it])}]` : '',
  );
  const tag = dom?.tag.replace(/[^\w-]/g, '');
  return [[role ? all : (frame) => frame.locator(`css=${tag}${attributes.join('')}`).filter({ visible: true }), {}]];
}

async function pickIn(tab: Tab, [elements, query]: Way, target: Target): Promise<PageMatches> {
  const { name, label, dom } = target;
  const full: Query = {
    name,
    label,
    dom,
    near: [target.near ?? []].flat(),
    among: 'given',
    needsLabel: false,
    ...query,
  };
  // A lazy iframe has no document to ask until it is scrolled to.
  const frames = tab.page.frames().filter((frame) => frame.url());
  const each = await Promise.all(
    frames.map(async (frame) => {
      const hidden = frame.parentFrame() && !(await withFrameElement(frame, (element) => element.isVisible()));
      const { keys, twins } = hidden ? { keys: [], twins: [] } : await elements(frame).evaluateAll(pick, full);
      return {
        fitting: keys.map(
          (key): PageElement => ({
            inspect: (request) => inspectElement(tab, frame, { key, ...request }).catch(goneWithItsPage),
          }),
        ),
        twins,
      };
    }),
  );
  return { fitting: each.flatMap((it) => it.fitting), twins: each.flatMap((it) => it.twins) };
}

async function withFrameElement<T>(
  frame: Frame,
  use: (element: Awaited<ReturnType<Frame['frameElement']>>) => Promise<T>,
) {
  const element = await frame.frameElement();
  return use(element).finally(() => element.dispose());
}

export async function findElements(tab: Tab, target: Target): Promise<PageMatches> {
  for (const way of waysTo(target)) {
    const matches = await pickIn(tab, way, target);
    if (matches.fitting.length || matches.twins.length) return matches;
  }
  return { fitting: [], twins: [] };
}

/** What the page has of the target's kind. */
export async function othersLike(tab: Tab, { role = 'push button' }: Target): Promise<PageCandidate[]> {
  // No row has empty words, so nothing fits and all are listed.
  return (await pickIn(tab, [(frame) => byRoles(frame, ARIA_ROLES[role] ?? ANY_CONTROL), {}], { near: '' })).twins;
}

/** An element goes with the document that held it. Any other error, such as a crashed tab, tells nothing of it. */
function goneWithItsPage(error: unknown): undefined {
  if (/context was destroyed|frame (was|has been|got) detached/i.test(messageOf(error))) return undefined;
  throw new CannotTell(`the page does not answer (${messageOf(error).split('\n')[0]})`);
}

/** In screen pixels. */
async function inspectElement(
  { origin, ratio }: Tab,
  frame: Frame,
  options: InspectOptions,
): Promise<PageElementFacts | undefined> {
  const inspection = await frame.evaluate(inspect, options);
  if (!inspection) return undefined;
  let { box, point, obstacle } = inspection;
  for (let inner = frame, outer = inner.parentFrame(); outer; inner = outer, outer = inner.parentFrame()) {
    const moved = await withFrameElement(inner, (element) => element.evaluate(outOfFrame, { box, point }));
    ({ box, point } = moved);
    if (!moved.reached) obstacle ??= 'in a frame that is covered or out of sight';
  }
  const onScreen = (it: typeof point) => ({
    x: Math.round(origin.x + it.x * ratio),
    y: Math.round(origin.y + it.y * ratio),
  });
  const size = {
    width: Math.max(1, Math.round(box.width * ratio)),
    height: Math.max(1, Math.round(box.height * ratio)),
  };
  return { ...inspection, obstacle, point: onScreen(point), box: { ...onScreen(box), ...size } };
}
