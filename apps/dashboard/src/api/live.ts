import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type DaemonEvent, listen } from './events.ts';

/** However many events come, a view rests this long between two requests. */
const REST_MS = 150;

/** The token may change and start things. */
export const CanAct = createContext(false);

export interface Live<T> {
  data?: T;
  error?: Error;
}

/**
 * Loads what `key` names, and again after each event that makes it `stale`, after each reconnection, and every
 * `pollMs`. The last answer stays while the daemon is away.
 */
export function useLive<T>(
  key: string,
  load: (key: string) => Promise<T>,
  stale: (event: DaemonEvent) => boolean = () => false,
  pollMs?: number,
): Live<T> {
  const [state, setState] = useState<Live<T> & { key?: string }>({});

  useEffect(() => {
    let [wanted, loading, ended] = [false, false, false];
    let data: T | undefined;
    async function refresh(): Promise<void> {
      wanted = true;
      if (loading) return;
      loading = true;
      while (wanted && !ended) {
        wanted = false;
        let error: Error | undefined;
        try {
          data = await load(key);
        } catch (cause) {
          error = cause as Error;
        }
        if (!ended) setState({ key, data, error });
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
      }
      loading = false;
    }
    void refresh();
    const unlisten = listen((event) => (!event || stale(event)) && refresh());
    const poll = pollMs && setInterval(() => document.hidden || refresh(), pollMs);
    return () => {
      ended = true;
      unlisten();
      clearInterval(poll);
    };
  }, [key]);

  return state.key === key ? state : {};
}

export const ofKind =
  (...kinds: string[]) =>
  ({ type }: DaemonEvent): boolean =>
    kinds.some((kind) => type.startsWith(kind));
