import { Failure } from '@reprise/engine/failure';
import type { Link } from '../protocol/ipc.ts';
import type { Seat } from './desktop-lease.ts';

/** Lets the daemon look at the screen, whatever the desktop is doing. */
export function serveScreen(link: Link, seat: Seat): void {
  link.handle({
    async screen({ longEdge }) {
      const { toJpeg } = await import('@reprise/engine/vision/images');
      if (!seat.desktop) throw new Failure('desktop_unavailable', 'the desktop is not connected');
      return toJpeg(await seat.desktop.display.screen.capture(undefined, { markers: true }), { quality: 70, longEdge });
    },
  });
}
