import { isDeepStrictEqual } from 'node:util';
import type { Candidate, Point, Target } from '@reprise/schema';
import type { Page, PageCandidate, PageElement, PageElementFacts } from '../../desktop/ports/browser.ts';
import { BUTTONS, FIELDS, spellRole } from '../../desktop/tree/roles.ts';
import { messageOf } from '../../failure.ts';
import { ABSENT, answerOf, cannotTell, observe, present } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { isKnownByRow } from '../../target/cell.ts';
import { nearOf } from '../../target/target.ts';
import { likeness } from '../../text/compare.ts';
import type { Found, LocateResult, Locator, Search } from '../locator.ts';
import { NOT_THERE, noneNear } from '../notes.ts';
import { unlessUnderBubble } from './bubble.ts';

/** A page answers nothing while it shows an alert. */
const PAGE_MS = 4000;
const MIDDLE = { x: 0.5, y: 0.5 };

const blind = (note: string): LocateResult => ({ kind: 'blind', note });

function ranked(seen: PageCandidate[], sought: string, by: 'name' | 'near'): Candidate[] {
  return seen
    .map((it) => ({ locator: 'cdp' as const, ...it, score: Number(likeness(sought, it[by]).toFixed(2)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, 5);
}

function pressOf({ role = '', point = MIDDLE }: Target): Point {
  const inside = (fraction: number) => Math.min(0.95, Math.max(0.05, fraction));
  if (BUTTONS.has(role)) return MIDDLE;
  return { x: inside(point.x), y: FIELDS.has(role) || role === 'slider' ? inside(point.y) : 0.5 };
}

/** Whether its own row's cells show all the words that pick it. The other rows then need no second look. */
const isPickedByCells = (target: Target, { row }: PageElementFacts): boolean =>
  nearOf(target).length > 0 && nearOf(target).every((words) => row?.includes(words));

const placeOf = ({ box, point, obstacle, row, state }: PageElementFacts) => [box, point, obstacle, row, state.enabled];

async function place(element: PageElement, search: Search): Promise<LocateResult> {
  const { target, input, reading } = search;
  const press = pressOf(target);
  const look = (first = {}) => element.inspect({ press, ...first });
  const now = await look();
  if (!now) return { kind: 'unready', note: 'the page has just replaced it' };
  if (!reading && !now.state.enabled) return { kind: 'unready', note: 'it is disabled' };
  if (!reading && now.obstacle) {
    // The browser has yet to paint the scroll, so the press waits for the next look.
    const revealed = input && (await look({ reveal: true }));
    return { kind: 'unready', note: revealed && !revealed.obstacle ? 'scrolling to it' : `it is ${now.obstacle}` };
  }
  const ask = async (progress: Progress, first = {}) =>
    (await progress.within(PAGE_MS).race(observe(look(first)))) ?? cannotTell('the page does not answer');
  const found: Found = {
    kind: 'found',
    box: now.box,
    point: now.point,
    confidence: 'high',
    inWebEngine: true,
    isUnderPointer: async (progress) => answerOf(await ask(progress), ({ hovered }) => hovered),
    async unchanged(progress) {
      if (!isPickedByCells(target, now)) return false;
      const facts = await ask(progress);
      if (facts.kind !== 'present' || !isDeepStrictEqual(placeOf(facts.value), placeOf(now))) return false;
      return (await unlessUnderBubble(progress, search, found)) === found;
    },
    control: {
      async state(progress) {
        const facts = await ask(progress);
        if (facts.kind !== 'present') return facts;
        return facts.value.hidden ? ABSENT : present(facts.value.state);
      },
      focus: (progress) => ask(progress, { focus: true }),
      async text(progress) {
        const facts = await ask(progress);
        if (facts.kind !== 'present') return facts;
        return facts.value.text === undefined
          ? cannotTell('a password field is never read')
          : present(facts.value.text);
      },
    },
  };
  return found;
}

async function lookIn(page: Page, search: Search): Promise<LocateResult> {
  const { target } = search;
  const { fitting, twins } = await page.find(target);
  const near = nearOf(target).join(' · ');
  const known = Boolean(target.name || target.label || near);
  // A lone field of a page may not be the one that was meant, if the browser has such fields too.
  if (!known && !target.ancestors && !target.dom) return blind('nothing says that the target is in the page');
  if (fitting[0] && fitting.length === 1) return place(fitting[0], search);
  if (fitting.length) {
    return known
      ? { kind: 'ambiguous', note: `there are ${fitting.length}`, candidates: ranked(twins, near, 'near') }
      : blind('several nameless elements fit');
  }
  if (twins.length) {
    return {
      kind: 'absent',
      note: noneNear(target, twins.length),
      candidates: ranked(twins, near, 'near'),
    };
  }
  if (!target.ancestors) return blind("it is not in the page, but may be one of the browser's own controls");
  const others = search.explain ? await page.othersLike(target) : [];
  return {
    kind: 'absent',
    note: NOT_THERE,
    candidates: ranked(others, target.name ?? target.label ?? '', 'name'),
  };
}

/** Finds a target in the DOM of a browser that has a debugging port. */
export function cdpLocator(): Locator {
  return {
    name: 'cdp',
    readsStructure: true,
    async locate(progress, search) {
      const { browser } = search.desktop;
      const target = { ...search.target, role: search.target.role && spellRole(search.target.role) };
      const inPage = target.ancestors ? target.ancestors.some(({ role }) => role === 'document web') : !target.box;
      if (!inPage) return blind('the target is not in a web page');
      if (target.popup || (search.popups.length && !target.ancestors))
        return blind("an open menu or list is not the page's");
      if (
        target.question ||
        target.column ||
        target.table ||
        target.tableOfTwo ||
        target.byPicture ||
        target.colour ||
        target.order ||
        (target.role === 'menu' && target.ancestors) ||
        target.placeholder ||
        target.under ||
        target.caret?.before ||
        isKnownByRow(target)
      )
        return blind('only the accessibility tree can check all that is known of the target');
      if (!browser.canJudge(target)) return blind('the DOM has no such role');
      const page = await browser.pageOf(progress, search.window);
      if (typeof page === 'string') return blind(page);
      const looking = lookIn(page, { ...search, target }).catch((error) =>
        blind(`the page changed: ${messageOf(error).split('\n')[0]}`),
      );
      const result = (await progress.within(PAGE_MS).race(looking)) ?? blind('the page does not answer');
      return unlessUnderBubble(progress, search, result);
    },
  };
}
