// The port `Windows`: the window model, and requests to the window manager.
import x11 from 'x11';
import type { Windows } from '../../ports/display.ts';
import { type Connection, pack, REVERT_TO_PARENT } from '../server/connection.ts';
import type { Pinger } from './ping.ts';
import type { WindowModel } from './window-model.ts';

/** Requests claim to come from a pager. A window manager refuses the same request from an app as focus stealing. */
const FROM_PAGER = 2;
const ADD_STATE = 1;
const ABOVE = 0;
const CONFIGURE_REQUEST = 23;
const SIBLING_AND_STACK_MODE = 0x60;
/** North-west gravity, with x and y given. */
const MOVE_FRAME = 1 | (3 << 8) | (FROM_PAGER << 12);

export function createWindows(connection: Connection, model: WindowModel, pinger: Pinger): Windows {
  const { x, root } = connection;
  const tell = async (id: number, message: string, ...data: number[]) =>
    x.SendClientMessage(root, id, await connection.atom(message), 32, data);

  return {
    all: () => model.all(),
    get: (id) => model.get(id),
    active: () => model.active(),
    since: () => ({ asOf: model.asOf, activeSince: model.activeSince }),
    at: (point) => model.at(point),
    sync: () => model.sync(),
    onChange: (listener) => model.onChange(listener),
    ping: (progress, id) => pinger.ping(progress, id),

    async showDesktop() {
      await tell(root, '_NET_SHOWING_DESKTOP', 1);
      await connection.sync();
    },

    async maximize(id) {
      const ways = await Promise.all(['VERT', 'HORZ'].map((way) => connection.atom(`_NET_WM_STATE_MAXIMIZED_${way}`)));
      await tell(id, '_NET_WM_STATE', ADD_STATE, ...ways, FROM_PAGER);
      await connection.sync();
    },

    async close(id) {
      if (model.managed) await tell(id, '_NET_CLOSE_WINDOW', 0, FROM_PAGER);
      await connection.sync();
    },

    async activate(id) {
      if (model.managed) await tell(id, '_NET_ACTIVE_WINDOW', FROM_PAGER);
      else {
        x.ConfigureWindow(id, { stackMode: ABOVE });
        x.SetInputFocus(id, REVERT_TO_PARENT);
      }
      await connection.sync();
    },

    async raise(id) {
      await model.sync();
      const top = model.all().find((it) => it.visible && (it.kind === 'normal' || it.kind === 'dialog'));
      if (!model.managed || model.overrideRedirect(id)) x.ConfigureWindow(id, { stackMode: ABOVE });
      else if (top && top.id !== id) {
        // Asked to raise a window with no sibling named, xfwm4 would also give it the focus.
        const request = pack(
          'bbwlllllww',
          CONFIGURE_REQUEST,
          ABOVE,
          0,
          root,
          id,
          top.id,
          0,
          0,
          0,
          SIBLING_AND_STACK_MODE,
        );
        const { SubstructureRedirect, SubstructureNotify } = x11.eventMask;
        x.SendEvent(root, 0, SubstructureRedirect | SubstructureNotify, Buffer.concat([request], 32));
      }
      await connection.sync();
    },

    async move(id, to) {
      const [left, top] = [Math.round(to.x), Math.round(to.y)];
      if (model.managed) await tell(id, '_NET_MOVERESIZE_WINDOW', MOVE_FRAME, left >>> 0, top >>> 0);
      else x.ConfigureWindow(id, { x: left, y: top });
      await connection.sync();
    },
  };
}
