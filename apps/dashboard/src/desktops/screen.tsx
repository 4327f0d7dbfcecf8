import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, objectUrlOf } from '../api/client.ts';

const FRAME_MS = 400;
const RETRY_MS = 1500;

/** This desktop's screen. It is not fetched while the tab is hidden. */
export function LiveScreen(): VNode {
  const [shown, setShown] = useState<{ url?: string; error?: Error }>({});
  useEffect(() => {
    let ended = false;
    async function refresh(): Promise<void> {
      const next: typeof shown | undefined = document.hidden
        ? undefined
        : await api()
            .desktops.screen()
            .then(
              (jpeg) => ({ url: objectUrlOf(jpeg) }),
              (error: Error) => ({ error }),
            );
      if (next?.url) setTimeout(URL.revokeObjectURL, 10_000, next.url);
      if (ended) return;
      if (next) setShown(next);
      setTimeout(() => ended || refresh(), next?.error ? RETRY_MS : FRAME_MS);
    }
    void refresh();
    return () => {
      ended = true;
    };
  }, []);
  return shown.url ? (
    <img class="live" src={shown.url} alt="This desktop's screen, live" />
  ) : (
    <p class="blank">{shown.error?.message}</p>
  );
}
