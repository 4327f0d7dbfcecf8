import { Failure } from '@reprise/engine/failure';
import type { IpcChannel } from '../protocol/ipc.ts';
import type { DesktopLease } from './desktop-lease.ts';

/** Answers the daemon's requests for a picture of the screen, also during a run or a recording. */
export function serveScreen(ipc: IpcChannel, lease: DesktopLease): void {
  ipc.handle({
    async screen({ longEdge }) {
      const { toJpeg } = await import('@reprise/engine/vision/images');
      if (!lease.desktop) throw new Failure('desktop_unavailable', 'the desktop is not connected');
      return toJpeg(await lease.desktop.display.screen.capture(undefined, { markers: true }), {
        quality: 70,
        longEdge,
      });
    },
  });
}
