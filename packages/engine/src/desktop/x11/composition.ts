// Follows what ibus makes of the keys, so that a recording holds the composed text and not the keys that made it.
import { Progress } from '../../progress.ts';
import { BUS_DAEMON, type Overheard } from '../dbus.ts';
import { isModifier } from '../keyboard/keysyms.ts';
import { composes, connectIbus, engineOf, type Ibus, thirdField } from './ibus.ts';

const RELEASE = 1 << 30;
const EVDEV_OFFSET = 8;
const COMMIT_ON_RESET = 1;
/** How long an app may take to hand a key to ibus, and how long one that seems not to use ibus is given. */
const PATIENCE_MS = { used: 1500, unused: 100 };
const STALE_MS = 5000;
const RULES = [
  "eavesdrop=true,interface='org.freedesktop.IBus.InputContext'",
  "eavesdrop=true,type='method_return'",
  "type='signal',member='GlobalEngineChanged'",
];

/** One key that an app offered to ibus. */
interface Offer {
  keycode: number;
  /** The caller and the serial of its call. */
  call: string;
  at: number;
  text: string;
  forwarded: boolean;
  answer?: { consumed: boolean; pending: string };
}

export class Composition {
  private offers: Offer[] = [];
  private engine?: string;
  private used = true;
  /** The unfinished text that the app keeps when the caret leaves: now, and as of the last judged key. */
  private preedit = '';
  private pending = '';
  private taken = '';
  private wake = () => {};

  private constructor(
    private readonly ibus: Ibus,
    private readonly onText: (text: string) => void,
  ) {}

  /** `onText` gets what was committed by no key, such as a candidate that was clicked. */
  static async open(env: NodeJS.ProcessEnv, onText: (text: string) => void): Promise<Composition | undefined> {
    const ibus = await connectIbus(env);
    if (!ibus) return undefined;
    const composition = new Composition(ibus, onText);
    composition.engine = await engineOf(ibus);
    ibus.bus.overhear((message) => composition.hear(message));
    await Promise.allSettled(
      RULES.map((rule) => ibus.bus.call({ ...BUS_DAEMON, member: 'AddMatch', signature: 's', body: [rule] })),
    );
    return composition;
  }

  /** The text that came before this key took effect, and whether ibus kept the key from the app. */
  async judge(keycode: number, arrivedAt: number): Promise<{ text: string; consumed: boolean }> {
    for (;;) {
      const index = this.offers.findIndex((it) => it.keycode === keycode && arrivedAt - it.at < STALE_MS);
      const offer = this.offers[index];
      if (offer?.answer) {
        this.offers.splice(0, index + 1);
        this.pending = offer.answer.pending;
        return { text: offer.text, consumed: offer.answer.consumed && !offer.forwarded };
      }
      const patience = offer ? STALE_MS : composes(this.engine) ? PATIENCE_MS[this.used ? 'used' : 'unused'] : 0;
      const left = arrivedAt + patience - performance.now();
      if (left <= 0 || this.ibus.bus.closed) break;
      await new Progress(left).race(new Promise<void>((resolve) => (this.wake = resolve)));
    }
    this.used = false;
    return { text: this.takePending(), consumed: false };
  }

  /** The unfinished text, which a click or a change of focus finishes. */
  takePending(): string {
    const text = this.pending;
    this.taken = text || this.taken;
    this.pending = '';
    return text;
  }

  close(): void {
    this.ibus.bus.close();
  }

  private hear({ member, sender, destination, serial, replySerial, body }: Overheard): void {
    const open = this.offers.find((it) => !it.answer);
    if (member === 'GlobalEngineChanged') this.engine = String(body[0]);
    else if (member === 'FocusIn' || member === 'FocusOut') this.used = member === 'FocusIn';
    else if (member === 'ProcessKeyEvent' && composes(this.engine)) {
      const [keysym, code, state] = body as [number, number, number];
      this.used = true;
      if (state & RELEASE || isModifier(keysym)) return;
      const at = performance.now();
      this.taken = '';
      this.offers = this.offers.filter((it) => at - it.at < 2 * STALE_MS);
      this.offers.push({ keycode: code + EVDEV_OFFSET, call: `${sender} ${serial}`, at, text: '', forwarded: false });
    } else if (member === 'UpdatePreeditTextWithMode') {
      this.preedit = body[2] && body[3] === COMMIT_ON_RESET ? thirdField(body[0]) : '';
    } else if (member === 'HidePreeditText') this.preedit = '';
    else if (member === 'ForwardKeyEvent' && open) open.forwarded = true;
    else if (member === 'CommitText' && open) open.text += thirdField(body[0]);
    else if (member === 'CommitText' && composes(this.engine)) {
      const text = thirdField(body[0]);
      if (text !== this.taken) this.onText(text);
      this.taken = '';
      this.pending = '';
    } else if (replySerial) {
      const offer = this.offers.find((it) => it.call === `${destination} ${replySerial}`);
      if (offer) offer.answer = { consumed: body[0] === true, pending: this.preedit };
    }
    this.wake();
  }
}
