/** Less than this is drift, which does no harm. */
const LEAST_JUMP_MS = 2000;

/** Gives a function that tells by how much the wall clock has been set since it last told, or 0. */
export function watchClockJumps(): () => number {
  const offsetNow = () => Date.now() - performance.now();
  let offset = offsetNow();
  return () => {
    const jump = Math.round(offsetNow() - offset);
    offset += jump;
    return Math.abs(jump) < LEAST_JUMP_MS ? 0 : jump;
  };
}
