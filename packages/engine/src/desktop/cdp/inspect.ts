// biome-ignore-all lint/performance/useDomNodeTextContent: the text that counts is the one that is shown.
// These functions are sent to the page as source, so they may use nothing from outside themselves.
import type { InspectRequest, PageElementFacts } from '../ports/browser.ts';

export interface InspectOptions extends InspectRequest {
  /** As `pick` gave it. */
  key: number;
}

/** Positions are CSS pixels of the frame's viewport. */
export async function inspect({ key, press, reveal, focus }: InspectOptions): Promise<PageElementFacts | undefined> {
  // A busy page takes input before its timers, so one left from the last click could take the focus from the next.
  await new Promise((resolve) => setTimeout(resolve));
  const node = (globalThis as unknown as Record<symbol, WeakRef<Node>[]>)[Symbol.for('reprise')]?.[key]?.deref();
  const element = node instanceof Element ? node : (node?.parentElement ?? (node?.parentNode as ShadowRoot)?.host);
  if (!node?.isConnected || !element) return undefined;
  const field = element as HTMLInputElement;
  const labels = [...(field.labels ?? [])];
  // A styled check box is often a speck, with its label drawn in its place.
  const face = labels[0] && element.getBoundingClientRect().width < 4 ? labels[0] : element;
  if (reveal) face.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  if (focus) field.focus();

  const range = new Range();
  range.selectNode(node);
  const rects = [...(node === element ? face : range).getClientRects()];
  const { left, top, right, bottom } = rects.find(({ width }) => width > 0) ?? face.getBoundingClientRect();
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const box = { x, y, width: Math.min(right, innerWidth) - x, height: Math.min(bottom, innerHeight) - y };
  const point = { x: x + box.width * press.x, y: y + box.height * press.y };
  const inView = box.width >= Math.min(8, right - left) - 0.5 && box.height >= Math.min(12, bottom - top) - 0.5;

  const hitIn = (root: DocumentOrShadowRoot, host?: Element): Element | undefined => {
    const found = root.elementFromPoint(point.x, point.y) ?? host;
    return found?.shadowRoot && found !== host ? hitIn(found.shadowRoot, found) : found;
  };
  const hit = inView ? hitIn(document) : undefined;
  const owners: Node[] = [];
  for (
    let it: Node | null | undefined = hit;
    it;
    it = (it as Element).assignedSlot ?? it.parentNode ?? (it as ShadowRoot).host
  ) {
    owners.push(it);
  }
  const slotted = hit?.shadowRoot?.contains(element) && element.querySelector('slot');
  const reached = slotted || [element, ...labels].some((it) => owners.includes(it));
  const cover = hit && `covered by <${hit.localName}> "${hit.textContent?.trim().slice(0, 40)}"`;

  const aria = (name: string) =>
    element.hasAttribute(`aria-${name}`) ? element.getAttribute(`aria-${name}`) === 'true' : undefined;
  const textOf = () => {
    if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
    if (element.matches('input, textarea')) return field.type === 'password' ? undefined : field.value;
    if (node === element) return field.innerText ?? element.textContent;
    const onlyText = [...element.childNodes].every((child) => !(child instanceof Element));
    return (onlyText ? field.innerText : node.textContent)?.replace(/\s+/g, ' ').trim();
  };
  return {
    box,
    point,
    obstacle: reached ? undefined : (cover ?? 'out of sight'),
    hidden: !rects.length && !element.matches('option') && getComputedStyle(face).display !== 'contents',
    hovered: [element, ...labels].some((it) => it.matches(':hover')),
    text: textOf(),
    state: {
      focused: element.matches(':focus'),
      enabled: !element.matches(':disabled') && !element.closest('[aria-disabled=true]'),
      checked: element.matches('input[type=checkbox], input[type=radio]')
        ? field.checked
        : (aria('checked') ?? aria('pressed')),
      selected: element instanceof HTMLOptionElement ? element.selected : aria('selected'),
      expanded: aria('expanded'),
    },
  };
}

/** Carries a box and a point from an iframe's viewport to that of the document round it. */
export function outOfFrame(node: Node, { box, point }: Pick<PageElementFacts, 'box' | 'point'>) {
  const frame = node as HTMLElement;
  const rect = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = rect.width / frame.offsetWidth;
  const x = rect.left + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale;
  const y = rect.top + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale;
  const moved = { x: x + point.x * scale, y: y + point.y * scale };
  const hit = (frame.getRootNode() as Document).elementFromPoint(moved.x, moved.y);
  return {
    box: { x: x + box.x * scale, y: y + box.y * scale, width: box.width * scale, height: box.height * scale },
    point: moved,
    reached: hit === frame,
  };
}
