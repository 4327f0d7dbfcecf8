// Streams what the RECORD extension sees, in the server's order: each device event, the client that sent it, and each
// change of the keymap.
import type { Point } from '@reprise/schema';
import type { XRecord, XRecordReply } from 'x11';
import { Failure } from '../../../failure.ts';
import { EVENT } from '../input/xtest.ts';
import { type Key, readKeys } from '../keymap/keymap.ts';
import { MAP_PARTS, XKB, type Xkb } from '../keymap/xkb.ts';
import { type Connection, connect, uint32sOf } from '../server/connection.ts';
import type { Devices } from '../server/devices.ts';
import { coreKey } from './key-decoder.ts';

const CATEGORY = { fromServer: 0, fromClient: 1, clientDied: 3, start: 4 };
const ALL_CLIENTS = 3;
const CHANGE_KEYBOARD_MAPPING = 100;
const FAKE_INPUT = 2;

export interface DeviceEvent {
  kind: 'event';
  type: number;
  /** The keycode or button. */
  detail: number;
  time: number;
  point: Point;
  state: number;
  device?: number;
  /** The client that sent it through XTEST, by the base of its resource ids. */
  sender?: number;
}

export type RecordedEntry =
  | DeviceEvent
  /** Without `keys`, the whole map was replaced. */
  | { kind: 'rebound'; keys?: Map<number, Key> }
  | { kind: 'left'; client: number };

const span = (first: number, last = first) => ({ first, last });

/** Resolves once events are being recorded, with the function that stops that. */
export async function startRecordStream(
  env: NodeJS.ProcessEnv,
  { control, xkb, devices }: { control: Connection; xkb: Xkb; devices?: Devices },
  listener: (entry: RecordedEntry) => void,
): Promise<() => Promise<void>> {
  const [record, xtest] = await Promise.all([control.load<XRecord>('record'), control.extension('XTEST')]);
  if (!record) throw new Failure('desktop_unavailable', 'The X server lacks the RECORD extension');
  let faked: { type: number; detail: number; sender: number } | undefined;
  let device: number | undefined;

  function readRequest(request: Buffer, sender: number) {
    const [major, minor] = [request.readUInt8(0), request.readUInt8(1)];
    if (major === xtest?.majorOpcode) faked = { type: request.readUInt8(4), detail: request.readUInt8(5), sender };
    else if (major === CHANGE_KEYBOARD_MAPPING) {
      const [first, width, keysyms] = [request.readUInt8(4), request.readUInt8(5), uint32sOf(request.subarray(8))];
      const keyAt = (i: number) => coreKey(keysyms.slice(i * width, (i + 1) * width));
      // A request for many keys is a whole layout, whose groups only the server can work out.
      listener({ kind: 'rebound', ...(minor === 1 && width <= 4 && { keys: new Map([[first, keyAt(0)]]) }) });
    } else if (minor === XKB.setMap && request.readUInt16LE(6) === MAP_PARTS.keysyms) {
      listener({ kind: 'rebound', keys: readKeys(request, 36, request.readUInt8(14), request.readUInt8(15)).keys });
    } else listener({ kind: 'rebound' });
  }

  function readEvent(event: Buffer) {
    const [type, detail] = [event.readUInt8(0) & 0x7f, event.readUInt8(1)];
    // The slave device's own event comes just before the core one.
    if (type > EVENT.motion) device = event.readUInt8(31) & 0x7f;
    else {
      const sender =
        faked?.type === type && (type >= EVENT.buttonPress || faked.detail === detail) ? faked.sender : undefined;
      const point = { x: event.readInt16LE(20), y: event.readInt16LE(22) };
      listener({
        kind: 'event',
        type,
        detail,
        time: event.readUInt32LE(4),
        point,
        state: event.readUInt16LE(28),
        device,
        sender,
      });
      faked = undefined;
    }
  }

  function read({ category, clientSwapped, xidBase, data }: XRecordReply) {
    if (category === CATEGORY.clientDied) listener({ kind: 'left', client: xidBase });
    if (category === CATEGORY.fromServer)
      for (let at = 0; at + 32 <= data.length; at += 32) readEvent(data.subarray(at));
    for (let at = 0; category === CATEGORY.fromClient && !clientSwapped && at < data.length; ) {
      const length = 4 * data.readUInt16LE(at + 2) || data.length;
      try {
        readRequest(data.subarray(at, at + length), xidBase);
      } catch (error) {
        // A truncated request can be ignored, because the server refuses it too.
        if (!(error instanceof RangeError)) throw error;
      }
      at += length;
    }
  }

  const requests = (major: number, minor: number) => ({ extRequests: { major: span(major), minor: span(minor) } });
  const context = control.x.AllocID();
  record.CreateContext(
    context,
    0,
    [ALL_CLIENTS],
    [
      {
        deviceEvents: span(EVENT.keyPress, EVENT.motion),
        coreRequests: span(CHANGE_KEYBOARD_MAPPING),
        clientDied: true,
      },
      requests(xkb.opcode, XKB.setMap),
      requests(xkb.opcode, XKB.getKeyboardByName),
      ...(xtest ? [requests(xtest.majorOpcode, FAKE_INPUT)] : []),
      ...(devices ? [{ deviceEvents: span(devices.firstEvent + 1, devices.firstEvent + 5) }] : []),
    ],
  );
  await control.sync();

  const stream = await connect(env);
  const reader = (await stream.load<XRecord>('record')) as XRecord;
  let ended: Promise<unknown> | undefined;
  await new Promise<void>((started, failed) => {
    ended = stream
      .ask(
        (done) => {
          const onData = (reply: XRecordReply) => {
            // The `x11` package keeps every reply until the request ends, which would be a leak here.
            stream.x.replies[stream.x.seq_num]?.splice(3);
            if (reply.category === CATEGORY.start) started();
            else read(reply);
          };
          reader.EnableContext(context, onData, done);
        },
        { lasting: true },
      )
      .catch(failed);
  });
  return async () => {
    record.DisableContext(context);
    await control.sync().catch(() => {});
    if (control.open) await ended;
    await stream.close();
  };
}
