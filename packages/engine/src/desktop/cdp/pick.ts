// biome-ignore-all lint/performance/useDomNodeTextContent: the text that counts is the one that is shown.
// This function is sent to the page as source, so it may use nothing from outside itself.

import type { Target } from '@reprise/schema';
import type { PageCandidate } from '../ports/browser.ts';

export interface Query extends Pick<Target, 'name' | 'label' | 'dom'> {
  near: string[];
  /** `given`: among the elements passed in. `text`: the words `name`. `value`: the words that `label` stands for. */
  among: 'given' | 'text' | 'value';
  /** Only those with the label count; otherwise it only breaks a tie. */
  needsLabel: boolean;
}

export interface Picked {
  /** For those that fit, the numbers under which the page keeps them. */
  keys: number[];
  /** The words on, and round, each that has the name. */
  twins: PageCandidate[];
}

export function pick(given: Element[], query: Query): Picked {
  const ROW = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]';
  const CONTROL = 'button, select, textarea, option, [role=button]';
  const tidy = (text?: string | null) => (text ?? '').normalize().replace(/\s+/g, ' ').trim();
  const caption = (text?: string) =>
    tidy(text)
      .replace(/[\s:*.…]+$/, '')
      .toLowerCase();
  const parentOf = (node: Node) => node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
  const above = (node: Node): Element[] => {
    const parent = parentOf(node);
    return parent ? [parent, ...above(parent)] : [];
  };
  const rectOf = (node: Node) => {
    if (node instanceof Element) return node.getBoundingClientRect();
    const range = new Range();
    range.selectNode(node);
    return range.getBoundingClientRect();
  };
  const textsIn = (node: Node, skip?: Node): Text[] => {
    if (node === skip) return [];
    if (node instanceof Text) return tidy(node.data) && rectOf(node).width ? [node] : [];
    if (skip && node instanceof Element && node.matches(CONTROL)) return [];
    const children = [...((node as Element).shadowRoot?.childNodes ?? []), ...node.childNodes];
    return children.flatMap((child) => textsIn(child, skip));
  };
  const wordsOf = (node: Node) => tidy(node instanceof HTMLElement ? node.innerText : node.textContent);
  const onOneLine = (a: DOMRect, b: DOMRect) =>
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;
  const preferring = (nodes: Node[], test: (node: Node) => unknown) =>
    nodes.length > 1 && nodes.some(test) ? nodes.filter(test) : nodes;

  function labelOf(node: Node): string | undefined {
    const tied = (node as HTMLInputElement).labels?.[0];
    if (tied) return textsIn(tied, node).map(wordsOf).join(' ');
    const box = rectOf(node);
    for (const group of above(node).slice(0, 5)) {
      const texts = textsIn(group, node).map((text) => ({ text, at: rectOf(text) }));
      const left = texts.findLast(({ at }) => onOneLine(at, box) && at.right <= box.left + 4);
      const over = texts.findLast(
        ({ at }) => Math.abs(at.left - box.left) < 48 && box.top - at.bottom > -2 && box.top - at.bottom < at.height,
      );
      if (left || over || group.matches(ROW)) return (left ?? over)?.text.data;
    }
    return undefined;
  }

  /** The words of its own row, card or group; never those of a neighbour, even one that has lost its twin. */
  function contextOf(node: Node, holders: Map<Element, number>): string[] {
    const groups = above(node).filter((it) => it !== document.documentElement);
    const own = groups.filter((group) => holders.get(group) === 1);
    const isCard = (group: Element) =>
      [group.previousElementSibling, group.nextElementSibling].some(
        (it) => it?.tagName === group.tagName && it.classList[0] === group.classList[0] && textsIn(it, node).length,
      ) && textsIn(group, node).length;
    const unit =
      own.find((it) => it.matches(ROW)) ?? own.find(isCard) ?? (own.length < groups.length ? own.at(-1) : undefined);
    let texts = unit ? textsIn(unit, node) : [];
    if (!texts.length) {
      const box = rectOf(node);
      const all = groups.slice(0, 5).reduce<Text[]>((found, it) => (found.length ? found : textsIn(it, node)), []);
      const beside = all.filter((text) => onOneLine(rectOf(text), box));
      texts = beside.length ? beside : all.filter((text) => rectOf(text).bottom <= box.top + 2).slice(-1);
    }
    const titles = own.map((it) =>
      tidy(it.getAttribute('aria-label') ?? it.querySelector(':scope > legend')?.textContent),
    );
    const wholes = texts.flatMap((text) =>
      text.parentElement?.contains(node) ? [] : wordsOf(text.parentElement ?? text),
    );
    return [...new Set([...texts.map(wordsOf), ...wholes, ...titles])].filter(Boolean);
  }

  let twins: Node[] = given;
  if (query.among !== 'given') {
    const texts = textsIn(document.body);
    const name = tidy(query.name);
    twins =
      query.among === 'value'
        ? texts.filter((_, i) => texts[i - 1] && caption(texts[i - 1]?.data) === caption(query.label))
        : texts.flatMap((text): Node[] => {
            if (wordsOf(text) === name) return [text];
            const whole = name.toLowerCase().startsWith(wordsOf(text).toLowerCase());
            return whole
              ? above(text)
                  .slice(0, 3)
                  .filter((it) => wordsOf(it) === name)
                  .slice(0, 1)
              : [];
          });
    twins = [...new Set(twins)];
  }
  const hasLabel = (node: Node) => caption(labelOf(node)) === caption(query.label);
  if (query.needsLabel) twins = twins.filter(hasLabel);

  const holders = new Map<Element, number>();
  for (const group of twins.flatMap(above)) holders.set(group, (holders.get(group) ?? 0) + 1);
  const contexts = new Map<Node, string[]>();
  const context = (node: Node) =>
    contexts.get(node) ?? (contexts.set(node, contextOf(node, holders)).get(node) as string[]);
  const bare = (text: string) => tidy(text).replace(/:$/, '');
  let fitting = twins.filter((node) => query.near.every((wanted) => context(node).map(bare).includes(bare(wanted))));
  const { dom } = query;
  fitting = fitting.filter(
    (node) => !dom?.class?.split(' ').some((name) => !(node as Element).classList?.contains(name)),
  );
  // A list may keep a copy of its options for screen readers, in a box that has no size.
  const clipsAll = (it: Element) =>
    Math.min(it.clientWidth, it.clientHeight) <= 1 &&
    it !== document.body &&
    it !== document.documentElement &&
    getComputedStyle(it).overflow === 'hidden';
  fitting = preferring(fitting, (node) => !above(node).some(clipsAll));
  if (query.name) fitting = preferring(fitting, (node) => wordsOf(node) === tidy(query.name));
  if (query.label) fitting = preferring(fitting, hasLabel);
  if (dom?.id && !query.near.length) fitting = preferring(fitting, (node) => (node as Element).id === dom.id);
  if (dom?.name) fitting = preferring(fitting, (node) => (node as HTMLInputElement).name === dom.name);

  const store = globalThis as unknown as Record<symbol, WeakRef<Node>[]>;
  const kept = store[Symbol.for('reprise')] ?? [];
  store[Symbol.for('reprise')] = kept;
  const keyOf = (node: Node) => {
    const known = kept.findIndex((it) => it.deref() === node);
    return known < 0 ? kept.push(new WeakRef(node)) - 1 : known;
  };
  const nameOf = (node: Node) =>
    (node instanceof Element && node.getAttribute('aria-label')) || wordsOf(node) || tidy(labelOf(node));
  const shown = fitting.length === 1 ? [] : (fitting.length ? fitting : twins).slice(0, 300);
  return {
    keys: fitting.slice(0, 10).map(keyOf),
    twins: shown.map((node) => ({ name: nameOf(node), near: context(node).join(' · ') })),
  };
}
