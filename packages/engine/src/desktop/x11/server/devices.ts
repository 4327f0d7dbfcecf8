// XInput 2 devices. A "pair" is a master pointer with its master keyboard: the person has one, and each agent adds one.
import { Failure } from '../../../failure.ts';
import { Progress } from '../../../progress.ts';
import { type Connection, ignoreXError, pack } from './connection.ts';
import { acquireMutex, releaseMutex } from './mutex.ts';

const XI = { changeHierarchy: 43, setClientPointer: 44, selectEvents: 46, queryVersion: 47, queryDevice: 48 };
/** The ids of the person's pair. */
export const CORE = { pointer: 2, keyboard: 3 };
export const GENERIC_EVENT = 35;
export const XI_EVENT = { keyPress: 2, keyRelease: 3, hierarchyChanged: 11 };
export const RAW_EVENT = { keyPress: 13, keyRelease: 14, buttonPress: 15, buttonRelease: 16, motion: 17 };
const MASTER_POINTER = 1;
const ADD_MASTER = 1;
const REMOVE_MASTER = 2;
const FLOAT_SLAVES = 2;
/** The number in a pair's name is a hidden window of its owner. When that window is gone, the owner has died. */
const PAIR_NAME = /^reprise-(\d+) /;
const OWNER_MARK = '_REPRISE_OWNER';

export interface Device {
  id: number;
  use: number;
  /** For a master, the other one of its pair; for a slave, its master. */
  attachment: number;
  name: string;
}

export const isAgentDevice = (device: Device): boolean => PAIR_NAME.test(device.name);

export class Devices {
  private rootEvents = 0;

  private constructor(
    private readonly connection: Connection,
    readonly opcode: number,
    readonly firstEvent: number,
  ) {}

  /** `undefined` where the server has no XInput 2. */
  static async open(connection: Connection): Promise<Devices | undefined> {
    const extension = await connection.extension('XInputExtension');
    if (!extension) return undefined;
    const version = await connection
      .request(extension.majorOpcode, XI.queryVersion, pack('ww', 2, 2))
      .catch(ignoreXError);
    return version && new Devices(connection, extension.majorOpcode, extension.firstEvent);
  }

  async list(): Promise<Device[]> {
    const { data } = await this.connection.request(this.opcode, XI.queryDevice, pack('ww', 0));
    let at = 24;
    return Array.from({ length: data.readUInt16LE(0) }, () => {
      const [id = 0, use = 0, attachment = 0, classes = 0, length = 0] = [0, 2, 4, 6, 8].map((it) =>
        data.readUInt16LE(at + it),
      );
      const name = data.toString('utf8', at + 12, at + 12 + length);
      at += 12 + 4 * Math.ceil(length / 4);
      for (let i = 0; i < classes; i++) at += 4 * data.readUInt16LE(at + 2);
      return { id, use, attachment, name };
    });
  }

  /** Subscribes to these XInput 2 events of every device on the window. On the root, earlier subscriptions are kept. */
  listen(window: number, ...types: number[]): void {
    const onRoot = window === this.connection.root;
    const mask = types.reduce((bits, type) => bits | (1 << type), onRoot ? this.rootEvents : 0);
    if (onRoot) this.rootEvents = mask;
    this.connection.send(this.opcode, XI.selectEvents, pack('lwwwwl', window, 1, 0, 0, 1, mask));
  }

  /** Makes a pair, and sends all of this connection's input through it. Returns its pointer. */
  async addPair(label: string): Promise<Device> {
    const { connection } = this;
    const owner = connection.createHiddenWindow();
    await connection.setText(owner, OWNER_MARK, 'pair');
    const name = Buffer.from(`reprise-${owner} ${label.replace(/[^\w .-]/g, '').slice(0, 40)}`);
    const words = 2 + Math.ceil(name.length / 4);
    return this.withDeviceMutex(async () => {
      // Window ids are reused, so a dead owner's pair may carry the id that this connection has just been given.
      await this.removeOrphans(owner);
      const change = pack('lwwwbb', 1, ADD_MASTER, words, name.length, 1, 1);
      await connection.checked(this.opcode, XI.changeHierarchy, change, name).catch(ignoreXError);
      const pointer = (await this.list()).find((it) => it.use === MASTER_POINTER && it.name === `${name} pointer`);
      if (!pointer) throw new Failure('pointer_unavailable', 'The X server would not add another pointer');
      this.assign(0, pointer.id);
      return pointer;
    });
  }

  /** Sets which pair the window's client uses in requests that name no device. Window 0 stands for this connection. */
  assign(window: number, pointer: number): void {
    this.connection.send(this.opcode, XI.setClientPointer, pack('lww', window, pointer));
  }

  async removePair({ id }: Device): Promise<void> {
    const change = pack('lwwwbbww', 1, REMOVE_MASTER, 3, id, FLOAT_SLAVES);
    await this.connection.checked(this.opcode, XI.changeHierarchy, change).catch(ignoreXError);
  }

  /** Removes the pairs whose owners have died. */
  removeAbandonedPairs(): Promise<void> {
    return this.withDeviceMutex(() => this.removeOrphans());
  }

  private async removeOrphans(reused?: number): Promise<void> {
    for (const device of await this.list()) {
      if (device.use !== MASTER_POINTER || !isAgentDevice(device)) continue;
      const owner = Number(device.name.match(PAIR_NAME)?.[1]);
      if (owner === reused || !(await this.connection.property(owner, OWNER_MARK))) await this.removePair(device);
    }
  }

  /** The server reuses device ids at once, so a listing is only valid while no other process adds or removes a pair. */
  private async withDeviceMutex<T>(work: () => Promise<T>): Promise<T> {
    if (!(await acquireMutex(new Progress(10_000), this.connection, 'devices'))) {
      throw new Failure('pointer_unavailable', 'Another process kept the list of pointers busy');
    }
    try {
      return await work();
    } finally {
      releaseMutex(this.connection, 'devices');
    }
  }
}
