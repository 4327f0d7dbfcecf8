// Back and Forward return to the place where a page was left. The browser's own attempt comes before the page's data does.
import { useLayoutEffect } from 'preact/hooks';

const places = new Map<number, number>();

/** Tells the entries of the history apart, also two with the same address. */
function currentEntry(): number {
  if (!history.state?.entry) history.replaceState({ entry: Math.random() }, '');
  return history.state.entry;
}

const PERSON_SCROLLS = ['wheel', 'touchstart', 'keydown', 'pointerdown'];

/** When `page` changes, it scrolls to the top or, for a page that was seen before, to where that was left. */
export function useScrollMemory(page: string): void {
  useLayoutEffect(() => {
    history.scrollRestoration = 'manual';
    const wanted = places.get(currentEntry()) ?? 0;
    const listening = new AbortController();
    const { signal } = listening;
    let arrived = false;
    const growth = new ResizeObserver(restore);
    function arrive(): void {
      arrived = true;
      growth.disconnect();
    }
    function restore(): void {
      scrollTo(0, wanted);
      if (Math.abs(scrollY - wanted) < 1) arrive();
    }
    growth.observe(document.body);
    restore();
    for (const type of PERSON_SCROLLS) addEventListener(type, arrive, { signal, passive: true });
    addEventListener('scroll', () => arrived && places.set(currentEntry(), scrollY), { signal });
    return () => {
      listening.abort();
      growth.disconnect();
    };
  }, [page]);
}
