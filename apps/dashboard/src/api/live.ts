import type { DaemonEvent } from '@reprise/client';
import PQueue from 'p-queue';
import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { addListener } from './events.ts';

/** A view waits this long between two requests, however many events come. */
const PAUSE_MS = 150;

/** Whether the token may change and start things. The read-only token may not. */
export const CanAct = createContext(false);

export interface Live<T> {
  data?: T;
  error?: Error;
}

/**
 * Loads data, and loads it again after each event that `makesStale`, after each reconnection, and every `pollMs`.
 * The last answer stays while the daemon is away. `inputs` are the values that `load` depends on: when one changes,
 * the old data is dropped.
 */
export function useLive<T>(
  inputs: unknown[],
  load: () => Promise<T>,
  makesStale: (event: DaemonEvent) => boolean = () => false,
  pollMs?: number,
): Live<T> {
  const key = JSON.stringify(inputs);
  const [state, setState] = useState<Live<T> & { key?: string }>({});

  useEffect(() => {
    const loads = new PQueue({ concurrency: 1 });
    let ended = false;
    let data: T | undefined;
    async function loadOnce(): Promise<void> {
      let error: Error | undefined;
      try {
        data = await load();
      } catch (cause) {
        error = cause as Error;
      }
      if (!ended) setState({ key, data, error });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    // A load that has not begun yet will see the newest data, so no second one is queued behind it.
    const refresh = () => loads.size || loads.add(loadOnce);
    refresh();
    const removeListener = addListener((event) => (!event || makesStale(event)) && refresh());
    const poll = pollMs && setInterval(() => document.hidden || refresh(), pollMs);
    return () => {
      ended = true;
      loads.clear();
      removeListener();
      clearInterval(poll);
    };
  }, [key]);

  return state.key === key ? state : {};
}

export const typeStartsWith =
  (...prefixes: string[]) =>
  ({ type }: DaemonEvent): boolean =>
    prefixes.some((prefix) => type.startsWith(prefix));
