import type { DesktopInfo, Page } from '@reprise/schema';
import type { Http } from '../http.ts';

export const desktopCalls = (http: Http) => ({
  listAll: async () => (await http.json<Page<DesktopInfo>>('GET', '/desktops')).items,

  /** The screen of the daemon's own desktop as it is now, as a JPEG file. */
  screen: async () => http.request('GET', '/screen'),
});
