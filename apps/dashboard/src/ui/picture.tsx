import type { Box } from '@reprise/schema';
import { createContext, type VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { Dialog } from './dialog.tsx';

const RETRY_MS = 400;

/** Turns a link of the API into a URL that an image can show. */
export const Pictures = createContext<(link: string) => Promise<string>>(() => Promise.reject());

export interface Mark {
  box: Box;
  label?: string;
  kind: 'target' | 'former' | 'candidate';
}

/** Loads once `ref` comes near the view. `url` is null if there is no such picture, unless it is still `awaited`. */
function usePicture(link: string, awaited = false) {
  const load = useContext(Pictures);
  const ref = useRef<HTMLSpanElement>(null);
  const [found, setFound] = useState<{ link: string; url: string | null }>();
  useEffect(() => {
    let ended = false;
    let loaded: string | undefined;
    async function fetchIt(): Promise<void> {
      if (ended) return;
      loaded = await load(link).catch(() => undefined);
      if (ended) URL.revokeObjectURL(loaded ?? '');
      else if (!loaded && awaited) setTimeout(fetchIt, RETRY_MS);
      else setFound({ link, url: loaded ?? null });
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
  }, [link, awaited]);
  return { ref, url: found?.link === link ? found.url : undefined };
}

export function Thumbnail({ link, alt }: { link: string; alt: string }): VNode {
  const { ref, url } = usePicture(link);
  return (
    <span class="thumbnail" ref={ref}>
      {url && <img src={url} alt={alt} />}
    </span>
  );
}

function Marked({ url, alt, marks }: { url: string; alt: string; marks: Mark[] }): VNode {
  const [size, setSize] = useState<{ width: number; height: number }>();
  const part = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return (
    <span class="marked">
      <img
        src={url}
        alt={alt}
        onLoad={({ currentTarget: image }) => setSize({ width: image.naturalWidth, height: image.naturalHeight })}
      />
      {size &&
        marks
          .toSorted((a, b) => a.box.y - b.box.y)
          .map(({ box, label, kind }) => (
            <span
              key={label}
              class={`mark mark-${kind}`}
              data-label={label}
              style={{
                left: part(box.x, size.width),
                top: part(box.y, size.height),
                width: part(box.width, size.width),
                height: part(box.height, size.height),
              }}
            />
          ))}
    </span>
  );
}

interface ScreenshotProps {
  link: string;
  caption: string;
  marks?: Mark[];
  /** It may not be on disk yet. */
  awaited?: boolean;
}

export const outline = (box?: Box, kind: Mark['kind'] = 'target'): Mark[] => (box ? [{ box, kind }] : []);

/** A whole screen with outlines on it. A press enlarges it. */
export function Screenshot({ link, caption, marks = [], awaited }: ScreenshotProps): VNode {
  const { ref, url } = usePicture(link, awaited);
  const [large, setLarge] = useState(false);
  const picture = url && <Marked url={url} alt={`Screenshot: ${caption}`} marks={marks} />;
  return (
    <figure class="screenshot">
      <figcaption>{caption}</figcaption>
      <span ref={ref}>
        {picture ? (
          <button type="button" class="enlarge" title="Enlarge" onClick={() => setLarge(true)}>
            {picture}
          </button>
        ) : (
          <span class="blank">{url === null && 'This screenshot was not kept'}</span>
        )}
      </span>
      {large && url && (
        <Dialog title={caption} wide onClose={() => setLarge(false)}>
          <Marked url={url} alt={`Screenshot: ${caption}`} marks={marks} />
        </Dialog>
      )}
    </figure>
  );
}
