import type { FakeDesktop } from './desktop.ts';
import { type Widget, widget } from './widgets.ts';

export const paragraph = (text: string) => widget('paragraph', '', { text });

/** Opens a browser's window with a page in it. */
export function showPage(desktop: FakeDesktop, url: string, children: Widget[]) {
  const page = widget('document web', 'Shop', { url, children });
  const window = desktop.show('Shop - Chromium', [page], { class: 'Chromium' });
  window.quirks = { showsWebPages: true };
  return { window, page };
}
