import { DesktopInfo, Page } from '@reprise/schema';
import type { Api } from '../http/route.ts';
import type { Services } from '../services.ts';

export function desktopRoutes(api: Api, { fleet }: Services): void {
  api.get(
    '/desktops',
    { schema: { tags: ['desktops'], summary: 'List the fleet, by name', response: { 200: Page(DesktopInfo) } } },
    () => ({ items: fleet.list(), next: null }),
  );
}
