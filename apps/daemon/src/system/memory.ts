import { Session } from 'node:inspector';

/** A collection also throws away compiled code, which would slow the next run, so it waits for a pause this long. */
const QUIET_MS = 10_000;

/** Unlike `gc()`, this compacts the heap and gives its free pages back to the system. It opens no port. */
function collectAllGarbage(): void {
  const session = new Session();
  session.connect();
  // Disconnecting inside the callback would deadlock the inspector.
  session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()));
}

/**
 * V8 does not collect garbage in an idle process, so old screenshots and messages would stay in memory.
 * Returns a function to call after each piece of work. When no call has come for a while, a collection is forced.
 */
export function collectGarbageWhenIdle(isIdle: () => boolean): () => void {
  const timer = setTimeout(() => isIdle() && collectAllGarbage(), QUIET_MS).unref();
  return () => void timer.refresh();
}
