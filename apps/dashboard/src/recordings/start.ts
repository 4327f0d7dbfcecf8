import { RECORDING_TITLE } from '@reprise/schema/titles';
import { api } from '../api/client.ts';
import { navigate, withQuery } from '../shell/route.ts';

/** Starts a recording, and goes to its page with `query`. */
export async function startRecording(name?: string, query: Record<string, string | undefined> = {}): Promise<void> {
  // The recorder leaves out the window with this title, and looks for it as soon as it starts, so it is set first.
  const { title } = document;
  document.title = RECORDING_TITLE;
  try {
    const { id } = await api().recordings.start({ name });
    navigate(withQuery(`/recordings/${id}`, query));
  } catch (error) {
    document.title = title;
    throw error;
  }
}
