// Turns the raw events of the RECORD stream into the port's `InputEvent`s.

import type { Button, Direction } from '@reprise/schema';
import PQueue from 'p-queue';
import { isModifier } from '../../keyboard/keysyms.ts';
import type { InputEvent, InputSource, InputWatch } from '../../ports/display.ts';
import { IbusMonitor } from '../ibus/monitor.ts';
import { BUTTONS, EVENT, readButtonMap, WHEEL } from '../input/xtest.ts';
import type { Key, Keymap } from '../keymap/keymap.ts';
import { Xkb } from '../keymap/xkb.ts';
import { type Connection, connect } from '../server/connection.ts';
import { type Device, Devices, GENERIC_EVENT, isAgentDevice, RAW_EVENT, XI_EVENT } from '../server/devices.ts';
import { KeyDecoder } from './key-decoder.ts';
import { type DeviceEvent, type RecordedEntry, startRecordStream } from './record-stream.ts';

const RECORDING = '_REPRISE_RECORDING';

const invert = <Name extends string>(numbers: Record<Name, number>) =>
  new Map(Object.entries<number>(numbers).map(([name, number]) => [number, name as Name]));
const BUTTON_NAMES = invert<Button>(BUTTONS);
const DIRECTIONS = invert<Direction>(WHEEL);

export interface WatchOptions {
  /** `person` leaves out the own pointers of agents. */
  from: InputSource | 'person';
  /**
   * The clients whose input is left out. The server reuses client numbers, so a number is listed once for each
   * connection that had it, and removed when that one ends.
   */
  ignored: number[];
}

export async function isRecorded(connection: Connection): Promise<boolean> {
  const selection = await connection.atom(RECORDING);
  return Boolean(await connection.ask<number>((done) => connection.x.GetSelectionOwner(selection, done)));
}

export async function watchInput(
  env: NodeJS.ProcessEnv,
  listener: (event: InputEvent) => void,
  { from, ignored }: WatchOptions,
): Promise<InputWatch> {
  const control = await connect(env);
  let ibusMonitor: IbusMonitor | undefined;
  try {
    const [xkb, devices, buttonMap] = await Promise.all([
      Xkb.open(control),
      Devices.open(control),
      readButtonMap(control),
    ]);
    // The server buffers recorded events until it has something to send to some client. Subscribing to raw events makes
    // it flush after each one.
    devices?.listen(control.root, XI_EVENT.hierarchyChanged, ...Object.values(RAW_EVENT));
    let known: Promise<Device[]> | undefined;
    control.onEvent((type, event) => {
      if (type === GENERIC_EVENT && event.readUInt16LE(8) === XI_EVENT.hierarchyChanged) known = undefined;
    });

    if (from !== 'person') control.x.SetSelectionOwner(control.createHiddenWindow(), await control.atom(RECORDING));

    const deliveries = new PQueue({ concurrency: 1 });
    // If the listener throws, that surfaces as an unhandled rejection, and later events are still delivered.
    const inOrder = (step: () => unknown) => void deliveries.add(async () => step());
    let latest = { time: 0, point: { x: 0, y: 0 } };
    const composed = (text: string) => text && listener({ ...latest, modifiers: [], type: 'text', text });
    ibusMonitor = from === 'anyone' ? await IbusMonitor.open(env, (text) => inOrder(() => composed(text))) : undefined;

    const decoder = new KeyDecoder(env);
    let keymap = await xkb.keymap();
    let fetching: Promise<Keymap> | undefined;
    /**
     * Keys that were rebound, as of the current point in the stream. A keymap that is fetched now may already be newer
     * than the event being decoded.
     */
    const rebound = new Map<number, Key>();
    /** Which client holds each key down. The server makes the repeats of a held key itself, so they name no sender. */
    const holders = new Map<string, number | undefined>();

    async function isLeftOut({ type, detail, device, sender }: DeviceEvent, listed?: Promise<Device[]>) {
      const held = `${device} ${detail}`;
      if (type === EVENT.keyPress && (sender !== undefined || !holders.has(held))) holders.set(held, sender);
      const client = type === EVENT.keyPress ? holders.get(held) : sender;
      if (type === EVENT.keyRelease) holders.delete(held);
      if (client === undefined) return from === 'agents';
      if (ignored.includes(client)) return true;
      if (from === 'anyone') return false;
      // A device that is no longer listed was an agent's, because only those are removed.
      const source = (await listed)?.find((it) => it.id === device);
      return (listed !== undefined && (!source || isAgentDevice(source))) !== (from === 'agents');
    }

    async function deliver({ type, detail, time, point, state }: DeviceEvent, arrivedAt: number) {
      latest = { time, point };
      const common = { time, point, modifiers: keymap.modifiersIn(state) };
      if (type === EVENT.motion) return listener({ ...common, type: 'motion' });
      if (type === EVENT.keyPress || type === EVENT.keyRelease) {
        const key = rebound.get(detail) ?? keymap.keys.get(detail);
        const meaning = type === EVENT.keyPress ? decoder.press(keymap, detail, key, state) : decoder.release(detail);
        const goesToIbus = type === EVENT.keyPress && !isModifier(keymap.keysym(key, 0, 0));
        const ibusResult = goesToIbus ? await ibusMonitor?.resultOfKey(detail, arrivedAt) : undefined;
        if (ibusResult) composed(ibusResult.text);
        return meaning && !ibusResult?.consumed && listener({ ...common, ...meaning });
      }
      const down = type === EVENT.buttonPress;
      // The stream tells a button before it is swapped for a left hand.
      const meant = buttonMap[detail - 1] ?? detail;
      const [button, direction] = [BUTTON_NAMES.get(meant), DIRECTIONS.get(meant)];
      if (down) decoder.interrupt();
      if (down && button) composed(ibusMonitor?.takePending() ?? '');
      if (button) listener({ ...common, type: 'button', button, down });
      else if (direction && down) listener({ ...common, type: 'wheel', direction });
    }

    const stopRecordStream = await startRecordStream(env, { control, xkb, devices }, (entry: RecordedEntry) => {
      const mine = entry.kind === 'event' && ignored.includes(entry.sender ?? -1);
      if (entry.kind === 'event' && entry.type === EVENT.keyPress && !mine) {
        // One fetch serves the presses that arrived together.
        if (!fetching) queueMicrotask(() => (fetching = undefined));
        fetching ??= xkb.keymap().catch(() => keymap);
      }
      if (from !== 'anyone') known ??= devices?.list().catch(() => []);
      const [fetched, listed, arrivedAt] = [fetching, known, performance.now()];
      inOrder(async () => {
        if (entry.kind === 'left') {
          if (ignored.includes(entry.client)) ignored.splice(ignored.indexOf(entry.client), 1);
        } else if (entry.kind === 'event') {
          keymap = (await fetched) ?? keymap;
          if (!(await isLeftOut(entry, listed))) await deliver(entry, arrivedAt);
        } else if (!entry.keys) rebound.clear();
        else {
          for (const [keycode, key] of entry.keys) {
            if (key.keysyms.length) rebound.set(keycode, key);
            else rebound.delete(keycode);
          }
        }
      });
    });

    let closed: Promise<void> | undefined;
    const close = async () => {
      await stopRecordStream();
      await deliveries.onIdle();
      composed(ibusMonitor?.takePending() ?? '');
      ibusMonitor?.close();
      await control.close();
    };
    return { close: () => (closed ??= close()) };
  } catch (error) {
    ibusMonitor?.close();
    await control.close();
    throw error;
  }
}
