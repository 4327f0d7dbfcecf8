// Turns the tape into the events that a person would name.
import type { Button, Direction } from '@reprise/schema';
import { isModifier } from '../keyboard/keysyms.ts';
import type { InputEvent, InputSource, InputWatch } from '../ports/display.ts';
import { Composition } from './composition.ts';
import { type Connection, connect } from './connection.ts';
import { type Device, Devices, GENERIC_EVENT, isAgents, RAW_EVENT, XI_EVENT } from './devices.ts';
import { KeyDecoder } from './key-decoder.ts';
import type { Key, Keymap } from './keymap.ts';
import { type DeviceEvent, startTape, type TapeEntry } from './tape.ts';
import { Xkb } from './xkb.ts';
import { BUTTONS, EVENT, WHEEL } from './xtest.ts';

const RECORDING = '_REPRISE_RECORDING';

const invert = <Name extends string>(numbers: Record<Name, number>) =>
  new Map(Object.entries<number>(numbers).map(([name, number]) => [number, name as Name]));
const BUTTON_NAMES = invert<Button>(BUTTONS);
const DIRECTIONS = invert<Direction>(WHEEL);

export interface WatchOptions {
  from: InputSource;
  /** The clients whose input is left out. Each is listed once for each connection, since numbers are used again. */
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
  let composition: Composition | undefined;
  try {
    const [xkb, devices] = await Promise.all([Xkb.open(control), Devices.open(control)]);
    // The server holds the tape back until it has something to send to some client. Raw events see to that.
    devices?.listen(control.root, XI_EVENT.hierarchyChanged, ...Object.values(RAW_EVENT));
    let known: Promise<Device[]> | undefined;
    control.onEvent((type, event) => {
      if (type === GENERIC_EVENT && event.readUInt16LE(8) === XI_EVENT.hierarchyChanged) known = undefined;
    });

    if (from !== 'person') control.x.SetSelectionOwner(control.createToken(), await control.atom(RECORDING));

    let queue = Promise.resolve();
    // A listener that throws is the caller's fault to see, and must not end the watch.
    const inOrder = (step: () => unknown) => {
      queue = queue.then(step).then(
        () => {},
        (error) => void Promise.reject(error),
      );
    };
    let latest = { time: 0, point: { x: 0, y: 0 } };
    const composed = (text: string) => text && listener({ ...latest, modifiers: [], type: 'text', text });
    composition = from === 'anyone' ? await Composition.open(env, (text) => inOrder(() => composed(text))) : undefined;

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
      if (client === undefined) return from === 'agents';
      if (ignored.includes(client)) return true;
      if (from === 'anyone') return false;
      // A device that has gone already was an agent's.
      const source = (await listed)?.find((it) => it.id === device);
      return (listed !== undefined && (!source || isAgents(source))) !== (from === 'agents');
    }

    async function deliver({ type, detail, time, point, state }: DeviceEvent, arrivedAt: number) {
      latest = { time, point };
      const common = { time, point, modifiers: keymap.modifiersIn(state) };
      if (type === EVENT.motion) return listener({ ...common, type: 'motion' });
      if (type === EVENT.keyPress || type === EVENT.keyRelease) {
        const key = rebound.get(detail) ?? keymap.keys.get(detail);
        const meaning = type === EVENT.keyPress ? decoder.press(keymap, detail, key, state) : decoder.release(detail);
        const judged = type === EVENT.keyPress && !isModifier(keymap.keysym(key, 0, 0));
        const verdict = judged ? await composition?.judge(detail, arrivedAt) : undefined;
        if (verdict) composed(verdict.text);
        return meaning && !verdict?.consumed && listener({ ...common, ...meaning });
      }
      const down = type === EVENT.buttonPress;
      const [button, direction] = [BUTTON_NAMES.get(detail), DIRECTIONS.get(detail)];
      if (down) decoder.interrupt();
      if (down && button) composed(composition?.takePending() ?? '');
      if (button) listener({ ...common, type: 'button', button, down });
      else if (direction && down) listener({ ...common, type: 'wheel', direction });
    }

    const stopTape = await startTape(env, { control, xkb, devices }, (entry: TapeEntry) => {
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
      await stopTape();
      await queue;
      composed(composition?.takePending() ?? '');
      composition?.close();
      await control.close();
    };
    return { close: () => (closed ??= close()) };
  } catch (error) {
    composition?.close();
    await control.close();
    throw error;
  }
}
