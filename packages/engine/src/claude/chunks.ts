import type { Step } from '@reprise/schema';

const MOST_CHUNKS = 5;
const USUAL_STEPS = 40;

/** The steps' indices, in at most five runs of about equal length. They part at a change of window where one is near. */
export function chunksOf(steps: Step[]): number[][] {
  const count = Math.min(MOST_CHUNKS, Math.ceil(steps.length / USUAL_STEPS));
  const size = steps.length / count;
  const changes = steps.flatMap((step, i) => (step.action === 'window' ? i : []));
  const starts = Array.from({ length: count }, (_, n) => {
    const even = Math.round(n * size);
    const near = changes.filter((at) => Math.abs(at - even) < size / 2 - 1);
    return n ? (near.sort((a, b) => Math.abs(a - even) - Math.abs(b - even))[0] ?? even) : 0;
  });
  return starts.map((start, n) => Array.from({ length: (starts[n + 1] ?? steps.length) - start }, (_, i) => start + i));
}

/** At most `most` of the items, evenly spread. */
export const spread = <T>(items: T[], most: number): T[] =>
  items.filter(
    (_, i) =>
      items.length <= most || Math.floor((i * most) / items.length) !== Math.floor(((i - 1) * most) / items.length),
  );
