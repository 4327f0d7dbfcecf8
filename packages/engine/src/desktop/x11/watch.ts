// Turns the tape into the events that a person would name.
import type { Button, Direction } from '@reprise/schema';
import { connect } from './connection.ts';
import { type Device, Devices, isAgents } from './devices.ts';
import { KeyDecoder } from './key-decoder.ts';
import type { Key, Keymap } from './keymap.ts';
import { type DeviceEvent, startTape, type TapeEntry } from './tape.ts';
import type { InputEvent, InputWatch } from './types.ts';
import { Xkb } from './xkb.ts';
import { BUTTONS, EVENT, WHEEL } from './xtest.ts';

const GENERIC_EVENT = 35;
const HIERARCHY_CHANGED = 11;
const RAW_EVENTS = [13, 14, 15, 16, 17];

const invert = <Name extends string>(numbers: Record<Name, number>) =>
  new Map(Object.entries<number>(numbers).map(([name, number]) => [number, name as Name]));
const BUTTON_NAMES = invert<Button>(BUTTONS);
const DIRECTIONS = invert<Direction>(WHEEL);

export interface WatchOptions {
  from: 'anyone' | 'person';
  /** The clients whose input is left out. Each is listed once for each connection, since numbers are used again. */
  ignored: number[];
}

export async function watchInput(
  env: NodeJS.ProcessEnv,
  listener: (event: InputEvent) => void,
  { from, ignored }: WatchOptions,
): Promise<InputWatch> {
  const control = await connect(env);
  try {
    const [xkb, devices] = await Promise.all([Xkb.open(control), Devices.open(control)]);
    // The server holds the tape back until it has something to send to some client. Raw events see to that.
    devices?.listen(HIERARCHY_CHANGED, ...RAW_EVENTS);
    let known: Promise<Device[]> | undefined;
    control.onEvent((type, event) => {
      if (type === GENERIC_EVENT && event.readUInt16LE(8) === HIERARCHY_CHANGED) known = undefined;
    });

    const decoder = new KeyDecoder(env);
    let keymap = await xkb.keymap();
    let fetching: Promise<Keymap> | undefined;
    /** Keys as the tape last showed them. A map fetched now may be newer than the event that is being read. */
    const rebound = new Map<number, Key>();
    /** Who holds each key, since the server repeats a key on its own. */
    const holders = new Map<string, number | undefined>();

    async function isLeftOut({ type, detail, device, sender }: DeviceEvent, listed?: Promise<Device[]>) {
      const held = `${device} ${detail}`;
      if (type === EVENT.keyPress && (sender !== undefined || !holders.has(held))) holders.set(held, sender);
      const client = type === EVENT.keyPress ? holders.get(held) : sender;
      if (type === EVENT.keyRelease) holders.delete(held);
      if (client === undefined) return false;
      if (ignored.includes(client)) return true;
      const source = (await listed)?.find((it) => it.id === device);
      return listed !== undefined && (!source || isAgents(source));
    }

    function deliver({ type, detail, time, point, state }: DeviceEvent) {
      const common = { time, point, modifiers: keymap.modifiersIn(state) };
      if (type === EVENT.motion) return listener({ ...common, type: 'motion' });
      if (type === EVENT.keyPress || type === EVENT.keyRelease) {
        const key = rebound.get(detail) ?? keymap.keys.get(detail);
        const meaning = type === EVENT.keyPress ? decoder.press(keymap, detail, key, state) : decoder.release(detail);
        return meaning && listener({ ...common, ...meaning });
      }
      const down = type === EVENT.buttonPress;
      const [button, direction] = [BUTTON_NAMES.get(detail), DIRECTIONS.get(detail)];
      if (down) decoder.interrupt();
      if (button) listener({ ...common, type: 'button', button, down });
      else if (direction && down) listener({ ...common, type: 'wheel', direction });
    }

    let queue = Promise.resolve();
    const stopTape = await startTape(env, { control, xkb, devices }, (entry: TapeEntry) => {
      const mine = entry.kind === 'event' && ignored.includes(entry.sender ?? -1);
      if (entry.kind === 'event' && entry.type === EVENT.keyPress && !mine) {
        // One fetch serves the presses that arrived together.
        if (!fetching) queueMicrotask(() => (fetching = undefined));
        fetching ??= xkb.keymap().catch(() => keymap);
      }
      if (from === 'person') known ??= devices?.list().catch(() => []);
      const [fetched, listed] = [fetching, known];
      const step = async () => {
        if (entry.kind === 'left') {
          if (ignored.includes(entry.client)) ignored.splice(ignored.indexOf(entry.client), 1);
        } else if (entry.kind === 'event') {
          keymap = (await fetched) ?? keymap;
          if (!(await isLeftOut(entry, listed))) deliver(entry);
        } else if (!entry.keys) rebound.clear();
        else {
          for (const [keycode, key] of entry.keys) {
            if (key.keysyms.length) rebound.set(keycode, key);
            else rebound.delete(keycode);
          }
        }
      };
      // A listener that throws is the caller's fault to see, and must not end the watch.
      queue = queue.then(step).catch((error) => void Promise.reject(error));
    });

    let closed: Promise<void> | undefined;
    const close = async () => {
      await stopTape();
      await queue;
      await control.close();
    };
    return { close: () => (closed ??= close()) };
  } catch (error) {
    await control.close();
    throw error;
  }
}
