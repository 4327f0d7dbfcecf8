import type { Box } from '@reprise/schema';
import { createContext, type VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { Dialog } from './dialog.tsx';

const AWAIT_MS = 400;
const RETRY_MS = 2000;

/** Turns a link of the API into a URL that an image can show, or into null if there is no such picture. */
export const PictureLoader = createContext<(link: string) => Promise<string | null>>(async () => null);

export interface OutlinedBox {
  box: Box;
  label?: string;
  kind: 'target' | 'former' | 'candidate';
}

const FAULTS = {
  missing: 'This screenshot was not kept',
  failed: 'This screenshot could not be loaded. Trying again',
};

/**
 * Loads the first of these pictures that exists, once `ref` comes near the visible part of the page. It asks again
 * after a failure, and for one that is `awaited` until it is there.
 */
function usePicture(links: string[], awaited = false) {
  const load = useContext(PictureLoader);
  const ref = useRef<HTMLSpanElement>(null);
  const key = links.join(' ');
  const [found, setFound] = useState<{ key: string; url?: string; fault?: keyof typeof FAULTS }>();
  useEffect(() => {
    let ended = false;
    let loaded: string | null = null;
    async function fetchIt(): Promise<void> {
      if (ended) return;
      try {
        for (const link of links) loaded ??= await load(link);
      } catch {
        if (!ended) setFound({ key, fault: 'failed' });
        return void setTimeout(fetchIt, RETRY_MS);
      }
      if (ended) URL.revokeObjectURL(loaded ?? '');
      else if (loaded) setFound({ key, url: loaded });
      else if (awaited) setTimeout(fetchIt, AWAIT_MS);
      else setFound({ key, fault: 'missing' });
    }
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        void fetchIt();
      },
      { rootMargin: '1000px' },
    );
    if (ref.current) observer.observe(ref.current);
    return () => {
      ended = true;
      observer.disconnect();
      if (loaded) setTimeout(URL.revokeObjectURL, 10_000, loaded);
    };
  }, [key, awaited]);
  return { ref, ...(found?.key === key ? found : undefined) };
}

export function Thumbnail({ link, alt }: { link: string; alt: string }): VNode {
  const { ref, url } = usePicture([link]);
  return (
    <span class="thumbnail" ref={ref}>
      {url && <img src={url} alt={alt} />}
    </span>
  );
}

function OutlinedImage({ url, alt, outlines }: { url: string; alt: string; outlines: OutlinedBox[] }): VNode {
  const [size, setSize] = useState<{ width: number; height: number }>();
  const percentOf = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return (
    <span class="marked">
      <img
        src={url}
        alt={alt}
        onLoad={({ currentTarget: image }) => setSize({ width: image.naturalWidth, height: image.naturalHeight })}
      />
      {size &&
        outlines
          .toSorted((a, b) => a.box.y - b.box.y)
          .map(({ box, label, kind }) => (
            <span
              key={label}
              class={`mark mark-${kind}`}
              data-label={label}
              style={{
                left: percentOf(box.x, size.width),
                top: percentOf(box.y, size.height),
                width: percentOf(box.width, size.width),
                height: percentOf(box.height, size.height),
              }}
            />
          ))}
    </span>
  );
}

interface ScreenshotProps {
  link: string;
  /** Tried in turn if there is no picture at `link`. */
  fallbacks?: string[];
  caption: string;
  outlines?: OutlinedBox[];
  /** The run is still going, so the picture may not have been stored yet. */
  awaited?: boolean;
}

export const outlineOf = (box?: Box, kind: OutlinedBox['kind'] = 'target'): OutlinedBox[] =>
  box ? [{ box, kind }] : [];

/** A whole screen with outlines on it. A press enlarges it. */
export function ScreenshotFigure({ link, fallbacks = [], caption, outlines = [], awaited }: ScreenshotProps): VNode {
  const { ref, url, fault } = usePicture([link, ...fallbacks], awaited);
  const [large, setLarge] = useState(false);
  const picture = url && <OutlinedImage url={url} alt={`Screenshot: ${caption}`} outlines={outlines} />;
  return (
    <figure class="screenshot">
      <figcaption>{caption}</figcaption>
      <span ref={ref}>
        {picture ? (
          <button type="button" class="enlarge" title="Enlarge" onClick={() => setLarge(true)}>
            {picture}
          </button>
        ) : (
          <span class="blank">{fault && FAULTS[fault]}</span>
        )}
      </span>
      {large && url && (
        <Dialog title={caption} wide onClose={() => setLarge(false)}>
          <OutlinedImage url={url} alt={`Screenshot: ${caption}`} outlines={outlines} />
        </Dialog>
      )}
    </figure>
  );
}
