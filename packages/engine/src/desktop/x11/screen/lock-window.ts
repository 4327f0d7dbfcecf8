// Recognizes the window of a screen locker, without sending any input.
import type { Box } from '@reprise/schema';
import type { XScreenSaver } from 'x11';
import { area, intersect } from '../../../geometry.ts';
import type { Connection } from '../server/connection.ts';
import type { WindowModel } from '../windows/window-model.ts';

const LOCKERS =
  /^((xfce4|mate|cinnamon|gnome|ukui)-screensaver|xscreensaver|xsecurelock|i3lock|slock|xlock|xtrlock|light-locker|kscreenlocker|dde-lock)(?!.*(preferences|settings|demo))/i;
const SAVER_ON = 1;
const DRAWN_BY_CLIENT = 2;
const ALREADY_GRABBED = 1;

async function keyboardIsHeld(connection: Connection): Promise<boolean> {
  const status = await connection.ask<number>((done) => {
    connection.x.GrabKeyboard(connection.root, 0, 0, 1, 1, done);
    connection.x.UngrabKeyboard(0);
  });
  await connection.sync();
  return status === ALREADY_GRABBED;
}

export async function lockWindowName(connection: Connection, model: WindowModel, monitors: () => Promise<Box[]>) {
  const saver = await connection.load<XScreenSaver>('screen-saver');
  const saverInfo = () =>
    saver && connection.ask<{ state: number; kind: number }>((done) => saver.QueryInfo(connection.root, done));
  const [info, screens] = await Promise.all([saverInfo(), monitors(), model.sync()]);
  const fills = (box: Box) => screens.some((it) => area(intersect(it, box) ?? { ...it, width: 0 }) >= 0.99 * area(it));
  const covers = model.all().filter((it) => it.visible && fills(it.frame));
  const locker = covers
    .flatMap((it) => [it.class, it.instance, ...(it.kind === 'popup' ? [it.title] : [])])
    .find((name) => LOCKERS.test(name));
  if (locker) return locker;
  const cover = covers.find((it) => model.overrideRedirect(it.id));
  const saving = info?.state === SAVER_ON;
  if ((cover || (saving && info.kind === DRAWN_BY_CLIENT)) && (await keyboardIsHeld(connection))) {
    const name = cover?.class || cover?.title;
    return cover ? `a full-screen window${name ? ` (${name})` : ''} that holds the keyboard` : 'the screen saver';
  }
  // A screen that is blank but not locked is woken, because a capture of it would be black.
  if (saving) {
    connection.x.ForceScreenSaver(0);
    await connection.sync();
  }
  return undefined;
}
