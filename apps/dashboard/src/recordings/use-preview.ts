import type { AnalyzeRequest, TaskPreview } from '@reprise/schema';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api } from '../api/client.ts';

/** An analysis takes a while, so it waits for a pause in the typing. */
const PAUSE_MS = 400;

export type AnalysisOptions = Omit<AnalyzeRequest, 'save'>;

export interface Preview {
  /** The last one that could be made. */
  preview: TaskPreview;
  error?: Error;
  /** The request has changed, and its answer is not there yet. */
  stale: boolean;
}

/** What the recording makes under a request that changes. `first` answers the request that it began with. */
export function usePreview(
  recordingId: string,
  first: TaskPreview,
  requestFor: (shown: TaskPreview) => AnalysisOptions,
): Preview & { request: AnalysisOptions } {
  const [answer, setAnswer] = useState<{ preview: TaskPreview; error?: Error; key?: string }>({ preview: first });
  const request = requestFor(answer.preview);
  const key = JSON.stringify(request);
  const firstKey = useRef(key).current;
  const stale = key !== (answer.key ?? firstKey);
  useEffect(() => {
    if (!stale) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const next = await api()
        .recordings.preview(recordingId, { ...request, claude: false })
        .then(
          (preview) => ({ preview }),
          (error: Error) => ({ preview: answer.preview, error }),
        );
      if (wanted) setAnswer({ ...next, key });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { preview: answer.preview, error: stale ? undefined : answer.error, stale, request };
}
