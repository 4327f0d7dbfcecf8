import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

const MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

interface Props<Item> {
  label: string;
  class: string;
  items: Item[];
  chosen: Item | undefined;
  onChoose(item: Item): void;
  /** Undefined for an item that does not fold. */
  isOpen?(item: Item): boolean | undefined;
  onFold?(item: Item, open: boolean): void;
  children(item: Item): ComponentChildren;
}

/** Scrolls the list alone, because `scrollIntoView` would move the page too. */
function reveal(list: Element, at: number): void {
  const [outer, inner] = [list.getBoundingClientRect(), list.children[at]?.getBoundingClientRect()];
  if (!inner) return;
  list.scrollBy(
    Math.min(0, inner.left - outer.left) + Math.max(0, inner.right - outer.right),
    Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom),
  );
}

/** A list with one chosen item, which stays in view. It is one stop for Tab; the arrow keys move within it. */
export function SelectableList<Item>({
  label,
  items,
  chosen,
  onChoose,
  isOpen,
  onFold,
  children,
  ...rest
}: Props<Item>): VNode {
  const list = useRef<HTMLOListElement>(null);
  const at = items.indexOf(chosen as Item);

  useEffect(() => {
    const element = list.current as HTMLOListElement;
    const observer = new ResizeObserver(() => reveal(element, at));
    observer.observe(element);
    return () => observer.disconnect();
  }, [at]);

  /** A press on an open item only chooses it, so that a loop can be looked at without closing. A second press folds it. */
  function press(item: Item): void {
    const open = isOpen?.(item);
    if (open === false || (open && item === chosen)) onFold?.(item, !open);
    onChoose(item);
  }

  function move(event: KeyboardEvent): void {
    const by = MOVES[event.key];
    if (!by || event.altKey) return;
    event.preventDefault();
    const open = chosen && isOpen?.(chosen);
    if (chosen && open !== undefined && event.key === (open ? 'ArrowLeft' : 'ArrowRight')) {
      onFold?.(chosen, !open);
      return;
    }
    const to = Math.max(0, Math.min(items.length - 1, at + by));
    onChoose(items[to] as Item);
    list.current?.children[to]?.querySelector('button')?.focus();
  }

  return (
    <ol ref={list} class={`choices ${rest.class}`} aria-label={label}>
      {items.map((item, i) => (
        <li key={i}>
          <button
            type="button"
            aria-current={i === at}
            tabIndex={i === at ? 0 : -1}
            aria-expanded={isOpen?.(item)}
            onClick={() => press(item)}
            onKeyDown={move}
          >
            {children(item)}
          </button>
        </li>
      ))}
    </ol>
  );
}
