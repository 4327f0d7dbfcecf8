import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A collection also throws away compiled code, which runs that follow each other should keep. */
const QUIET_MS = 10_000;

/**
 * Screens and messages are garbage that V8 sees no reason to collect in an idle process. Returns a function to call after
 * each piece of work; once there has been none for a moment, the memory is given back.
 */
export function keepSmall(isIdle: () => boolean): () => void {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  const timer = setTimeout(() => {
    if (!isIdle()) return;
    collect();
    setImmediate(collect);
  }, QUIET_MS).unref();
  return () => void timer.refresh();
}
