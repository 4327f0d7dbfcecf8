import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A collection also throws away compiled code, which would slow the next run, so it waits for a pause this long. */
const QUIET_MS = 10_000;

/**
 * V8 does not collect garbage in an idle process, so old screenshots and messages would stay in memory.
 * Returns a function to call after each piece of work. When no call has come for a while, a collection is forced.
 */
export function collectGarbageWhenIdle(isIdle: () => boolean): () => void {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  const timer = setTimeout(() => {
    if (!isIdle()) return;
    collect();
    setImmediate(collect);
  }, QUIET_MS).unref();
  return () => void timer.refresh();
}
