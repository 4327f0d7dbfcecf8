import type { Point } from '@reprise/schema';
import type { XTest } from 'x11';
import { Failure } from '../../../failure.ts';
import type { Connection } from '../server/connection.ts';

export const EVENT = { keyPress: 2, keyRelease: 3, buttonPress: 4, buttonRelease: 5, motion: 6 };
export const BUTTONS = { left: 1, middle: 2, right: 3, back: 8, forward: 9 };
export const WHEEL = { up: 4, down: 5, left: 6, right: 7 };
const GET_POINTER_MAPPING = 117;

/** For each button of the device, from the first, the button that apps see. */
export const readButtonMap = async (connection: Connection): Promise<Buffer> =>
  (await connection.request(GET_POINTER_MAPPING, 0)).data.subarray(24);

/** Sends input through XTEST, and knows what it holds down. */
export class XtestSender {
  onMove: (to: Point) => void = () => {};
  private readonly keys = new Set<number>();
  private readonly buttons = new Set<number>();

  private constructor(
    readonly connection: Connection,
    private readonly xtest: XTest,
    private readonly buttonMap: Buffer,
  ) {}

  static async open(connection: Connection): Promise<XtestSender> {
    const [xtest, buttonMap] = await Promise.all([connection.load<XTest>('xtest'), readButtonMap(connection)]);
    if (!xtest) throw new Failure('desktop_unavailable', 'The X server lacks the XTEST extension');
    return new XtestSender(connection, xtest, buttonMap);
  }

  key(keycode: number, down: boolean): void {
    this.keys[down ? 'add' : 'delete'](keycode);
    this.xtest.FakeInput(down ? EVENT.keyPress : EVENT.keyRelease, keycode, 0, 0, 0, 0);
  }

  /** The button as apps see it, also where the mouse is set up for the left hand. */
  button(button: number, down: boolean): void {
    this.buttons[down ? 'add' : 'delete'](button);
    const physical = this.buttonMap.indexOf(button) + 1 || button;
    this.xtest.FakeInput(down ? EVENT.buttonPress : EVENT.buttonRelease, physical, 0, 0, 0, 0);
  }

  move({ x, y }: Point): void {
    const fit = (value: number) => Math.max(0, Math.min(0x7fff, Math.round(value)));
    this.xtest.FakeInput(EVENT.motion, 0, 0, this.connection.root, fit(x), fit(y));
    this.onMove({ x, y });
  }

  async keysDown(): Promise<number[]> {
    const bits = await this.connection.ask<Buffer>((done) => this.connection.x.QueryKeymap(done));
    return Array.from({ length: 256 }, (_, keycode) => keycode).filter(
      (it) => (bits.readUInt8(it >> 3) >> (it & 7)) & 1,
    );
  }

  releaseKeys(): void {
    for (const keycode of [...this.keys].reverse()) this.key(keycode, false);
  }

  releaseButtons(): void {
    for (const button of this.buttons) this.button(button, false);
  }
}
