// Listens in on ibus, so that a recording holds the text that an input method produced, and not the keys that were
// pressed for it.
import { Progress } from '../../../progress.ts';
import { BUS_DAEMON, type Overheard } from '../../dbus.ts';
import { isModifier } from '../../keyboard/keysyms.ts';
import { composes, connectIbus, engineOf, type Ibus, stringField } from './ibus.ts';

const RELEASE = 1 << 30;
const EVDEV_OFFSET = 8;
const COMMIT_ON_RESET = 1;
/** How long to wait for an app to pass a key to ibus. The wait is short once the app has been seen not to use ibus. */
const KEY_CALL_WAIT_MS = { used: 1500, unused: 100 };
const STALE_MS = 5000;
const RULES = [
  "eavesdrop=true,interface='org.freedesktop.IBus.InputContext'",
  "eavesdrop=true,type='method_return'",
  "type='signal',member='GlobalEngineChanged'",
];

/** One `ProcessKeyEvent` call, in which an app passed a key to ibus. */
interface KeyCall {
  keycode: number;
  /** The caller and the serial of its call. */
  call: string;
  at: number;
  text: string;
  forwarded: boolean;
  answer?: { consumed: boolean; pending: string };
}

export class IbusMonitor {
  private keyCalls: KeyCall[] = [];
  private engine?: string;
  private appUsesIbus = true;
  /**
   * The unfinished text that the app would keep if the caret left: `preedit` as it is now, and `pending` as it was
   * after the last reported key.
   */
  private preedit = '';
  private pending = '';
  private alreadyReported = '';
  private wake = () => {};

  private constructor(
    private readonly ibus: Ibus,
    private readonly onText: (text: string) => void,
  ) {}

  /** `onText` gets text that was committed without a key, as when a candidate is clicked. */
  static async open(env: NodeJS.ProcessEnv, onText: (text: string) => void): Promise<IbusMonitor | undefined> {
    const ibus = await connectIbus(env);
    if (!ibus) return undefined;
    const ibusMonitor = new IbusMonitor(ibus, onText);
    ibusMonitor.engine = await engineOf(ibus);
    ibus.bus.overhear((message) => ibusMonitor.onMessage(message));
    await Promise.allSettled(
      RULES.map((rule) => ibus.bus.call({ ...BUS_DAEMON, member: 'AddMatch', signature: 's', body: [rule] })),
    );
    return ibusMonitor;
  }

  /** The text that ibus committed because of this key, and whether it kept the key from the app. */
  async resultOfKey(keycode: number, arrivedAt: number): Promise<{ text: string; consumed: boolean }> {
    for (;;) {
      const index = this.keyCalls.findIndex((it) => it.keycode === keycode && arrivedAt - it.at < STALE_MS);
      const keyCall = this.keyCalls[index];
      if (keyCall?.answer) {
        this.keyCalls.splice(0, index + 1);
        this.pending = keyCall.answer.pending;
        return { text: keyCall.text, consumed: keyCall.answer.consumed && !keyCall.forwarded };
      }
      const deadline = keyCall
        ? STALE_MS
        : composes(this.engine)
          ? KEY_CALL_WAIT_MS[this.appUsesIbus ? 'used' : 'unused']
          : 0;
      const left = arrivedAt + deadline - performance.now();
      if (left <= 0 || this.ibus.bus.closed) break;
      await new Progress(left).race(new Promise<void>((resolve) => (this.wake = resolve)));
    }
    this.appUsesIbus = false;
    return { text: this.takePending(), consumed: false };
  }

  /** The unfinished text, which a click or a change of focus finishes. */
  takePending(): string {
    const text = this.pending;
    this.alreadyReported = text || this.alreadyReported;
    this.pending = '';
    return text;
  }

  close(): void {
    this.ibus.bus.close();
  }

  private onMessage({ member, sender, destination, serial, replySerial, body }: Overheard): void {
    const open = this.keyCalls.find((it) => !it.answer);
    if (member === 'GlobalEngineChanged') this.engine = String(body[0]);
    else if (member === 'FocusIn' || member === 'FocusOut') this.appUsesIbus = member === 'FocusIn';
    else if (member === 'ProcessKeyEvent' && composes(this.engine)) {
      const [keysym, code, state] = body as [number, number, number];
      this.appUsesIbus = true;
      if (state & RELEASE || isModifier(keysym)) return;
      const at = performance.now();
      this.alreadyReported = '';
      this.keyCalls = this.keyCalls.filter((it) => at - it.at < 2 * STALE_MS);
      this.keyCalls.push({ keycode: code + EVDEV_OFFSET, call: `${sender} ${serial}`, at, text: '', forwarded: false });
    } else if (member === 'UpdatePreeditTextWithMode') {
      this.preedit = body[2] && body[3] === COMMIT_ON_RESET ? stringField(body[0]) : '';
    } else if (member === 'HidePreeditText') this.preedit = '';
    else if (member === 'ForwardKeyEvent' && open) open.forwarded = true;
    else if (member === 'CommitText' && open) open.text += stringField(body[0]);
    else if (member === 'CommitText' && composes(this.engine)) {
      const text = stringField(body[0]);
      if (text !== this.alreadyReported) this.onText(text);
      this.alreadyReported = '';
      this.pending = '';
    } else if (replySerial) {
      const keyCall = this.keyCalls.find((it) => it.call === `${destination} ${replySerial}`);
      if (keyCall) keyCall.answer = { consumed: body[0] === true, pending: this.preedit };
    }
    this.wake();
  }
}
