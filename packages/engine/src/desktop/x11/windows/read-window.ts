// Reads what the server knows of one window.
import { isUtf8 } from 'node:buffer';
import { hostname } from 'node:os';
import type { Box } from '@reprise/schema';
import type { XAttributes, XGeometry, XResource, XShape } from 'x11';
import type { WindowInfo } from '../../ports/display.ts';
import { type Connection, INPUT_ONLY, ignoreXError } from '../server/connection.ts';
import { decodeCompoundText } from './compound-text.ts';

export const MARKER_CLASS = 'reprise-marker';
/** A marker's window has this property while it changes its place or shape. */
export const MARKER_MOVING = '_REPRISE_MOVING';
const VIEWABLE = 2;
const PID_MASK = 2;
const INPUT_SHAPE = 2;

/** Those of the server's extensions that tell more of a window, where it has them. */
export interface WindowExtensions {
  resource?: XResource;
  shape?: XShape;
}

export interface WindowRecord {
  info: WindowInfo;
  /** The child of the root that holds it: the window manager's frame, or the window itself. */
  top: number;
  topBox: Box;
  overrideRedirect: boolean;
  /** Whether it has pixels. Toolkits keep invisible helper windows mapped, which must not be listed. */
  drawn: boolean;
  answersPings: boolean;
}

/** The properties that `readWindow` depends on. */
export const WINDOW_PROPERTIES = [
  '_NET_WM_NAME',
  'WM_NAME',
  'WM_CLASS',
  'WM_TRANSIENT_FOR',
  'WM_PROTOCOLS',
  '_NET_WM_WINDOW_TYPE',
  '_NET_WM_STATE',
  '_NET_FRAME_EXTENTS',
  '_GTK_FRAME_EXTENTS',
];

const KINDS = {
  _NET_WM_WINDOW_TYPE_NORMAL: 'normal',
  _NET_WM_WINDOW_TYPE_DIALOG: 'dialog',
  _NET_WM_WINDOW_TYPE_DESKTOP: 'desktop',
  _NET_WM_WINDOW_TYPE_DOCK: 'dock',
  _NET_WM_WINDOW_TYPE_POPUP_MENU: 'popup',
  _NET_WM_WINDOW_TYPE_DROPDOWN_MENU: 'popup',
  _NET_WM_WINDOW_TYPE_COMBO: 'popup',
  _NET_WM_WINDOW_TYPE_TOOLTIP: 'tooltip',
  _NET_WM_WINDOW_TYPE_NOTIFICATION: 'tooltip',
  _NET_WM_WINDOW_TYPE_DND: 'tooltip',
} as const;
const TYPES = Object.keys(KINDS) as (keyof typeof KINDS)[];

export const treeOf = (connection: Connection, id: number) =>
  connection.ask<{ parent: number; children: number[] }>((done) => connection.x.QueryTree(id, done));

export const attributesOf = (connection: Connection, id: number) =>
  connection.ask<XAttributes>((done) => connection.x.GetWindowAttributes(id, done));

export const geometryOf = (connection: Connection, id: number) =>
  connection.ask<XGeometry>((done) => connection.x.GetGeometry(id, done));

export const isViewable = ({ mapState }: XAttributes): boolean => mapState === VIEWABLE;

/** The window and its ancestors, up to a child of the root. */
export async function ancestryOf(connection: Connection, id: number): Promise<number[]> {
  const { parent } = await treeOf(connection, id);
  return !parent || parent === connection.root ? [id] : [id, ...(await ancestryOf(connection, parent))];
}

async function titleOf(connection: Connection, id: number): Promise<string> {
  const [modern, old, compound] = await Promise.all([
    connection.text(id, '_NET_WM_NAME'),
    connection.property(id, 'WM_NAME'),
    connection.atom('COMPOUND_TEXT'),
  ]);
  if (modern || !old) return modern ?? '';
  return old.type === compound ? decodeCompoundText(old.data) : old.data.toString(isUtf8(old.data) ? 'utf8' : 'latin1');
}

/** The server's answer is preferred to `_NET_WM_PID`, because a sandboxed app states a pid of its own namespace. */
async function pidOf(connection: Connection, id: number, resource?: XResource): Promise<number | undefined> {
  const ask = (it: XResource) =>
    connection.ask<{ value: number[] }[]>((done) => it.QueryClientIds([{ client: id, mask: PID_MASK }], done));
  const [ids, [claimed], machine] = await Promise.all([
    resource && connection.setup.isLocalSocket ? ask(resource).catch(ignoreXError) : undefined,
    connection.numbers(id, '_NET_WM_PID'),
    connection.text(id, 'WM_CLIENT_MACHINE'),
  ]);
  const here = !machine || machine.split('.')[0] === hostname().split('.')[0];
  return ids?.[0]?.value[0] || (here && claimed) || undefined;
}

async function letsClicksThrough(connection: Connection, id: number, shape?: XShape): Promise<boolean> {
  if (!shape) return false;
  const input = await connection.ask<{ rectangles: number[][] }>((done) => shape.GetRectangles(id, INPUT_SHAPE, done));
  return input.rectangles.length === 0;
}

async function read(connection: Connection, id: number, { resource, shape }: WindowExtensions): Promise<WindowRecord> {
  const { x, root } = connection;
  const numbers = (name: string) => connection.numbers(id, name);
  const outer = ancestryOf(connection, id).then(async (ancestry) => {
    const top = ancestry.at(-1) ?? id;
    return { top, ...(await geometryOf(connection, top)) };
  });
  const [atoms, frame, attributes, size, origin, title, names, pid, [owner], protocols, types, states, shadow] =
    await Promise.all([
      connection.atomsOf([...TYPES, '_NET_WM_PING', '_NET_WM_STATE_MODAL', '_NET_WM_STATE_HIDDEN']),
      outer,
      attributesOf(connection, id),
      geometryOf(connection, id),
      connection.ask<{ destX: number; destY: number }>((done) => x.TranslateCoordinates(id, root, 0, 0, done)),
      titleOf(connection, id),
      connection.text(id, 'WM_CLASS'),
      pidOf(connection, id, resource),
      numbers('WM_TRANSIENT_FOR'),
      numbers('WM_PROTOCOLS'),
      numbers('_NET_WM_WINDOW_TYPE'),
      numbers('_NET_WM_STATE'),
      numbers('_GTK_FRAME_EXTENTS'),
    ]);
  const overrideRedirect = Boolean(attributes.overrideRedirect);
  const transientFor = owner && owner !== root ? owner : undefined;
  const type = types.map((atom) => TYPES.find((name) => atoms[name] === atom)).find(Boolean);
  const stated = type ? KINDS[type] : transientFor ? 'dialog' : 'normal';
  // Qt 5 does not declare the picture that follows the pointer in a drag, which would pass for a menu under the drop.
  const isOnlyShown =
    overrideRedirect && ['normal', 'dialog'].includes(stated) && (await letsClicksThrough(connection, id, shape));
  const declared = isOnlyShown ? 'tooltip' : stated;
  const [instance = '', className = ''] = names?.split('\0') ?? [];
  const [left = 0, right = 0, above = 0, below = 0] = shadow;
  const border = frame.borderWidth;
  const info: WindowInfo = {
    id,
    kind: overrideRedirect && declared !== 'tooltip' && declared !== 'dock' ? 'popup' : declared,
    title,
    class: className,
    instance,
    ...(pid && { pid }),
    ...(transientFor && { transientFor }),
    modal: states.includes(atoms._NET_WM_STATE_MODAL),
    visible: isViewable(attributes) && !states.includes(atoms._NET_WM_STATE_HIDDEN),
    box: { x: origin.destX, y: origin.destY, width: size.width, height: size.height },
    frame: {
      x: frame.xPos + left,
      y: frame.yPos + above,
      width: frame.width + 2 * border - left - right,
      height: frame.height + 2 * border - above - below,
    },
  };
  return {
    info,
    top: frame.top,
    topBox: { x: frame.xPos + border, y: frame.yPos + border, width: frame.width, height: frame.height },
    overrideRedirect,
    drawn: attributes.klass !== INPUT_ONLY && size.width * size.height > 1,
    answersPings: protocols.includes(atoms._NET_WM_PING),
  };
}

/** `undefined` when the window is gone. */
export const readWindow = (connection: Connection, id: number, extensions: WindowExtensions) =>
  read(connection, id, extensions).catch(ignoreXError);
