import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { getBlob } from '../api/client.ts';

const FRAME_MS = 400;
const RETRY_MS = 1500;

/** This desktop's screen. A hidden tab asks for nothing. */
export function LiveScreen(): VNode {
  const [shown, setShown] = useState<{ url?: string; error?: Error }>({});
  useEffect(() => {
    let ended = false;
    async function look(): Promise<void> {
      const next: typeof shown | undefined = document.hidden
        ? undefined
        : await getBlob('/screen').then(
            (blob) => ({ url: URL.createObjectURL(blob) }),
            (error: Error) => ({ error }),
          );
      if (next?.url) setTimeout(URL.revokeObjectURL, 10_000, next.url);
      if (ended) return;
      if (next) setShown(next);
      setTimeout(() => ended || look(), next?.error ? RETRY_MS : FRAME_MS);
    }
    void look();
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
