// Passes on the input that the Shell sees: all of it to a recording, and to a run only that the person did something.
import Clutter from 'gi://Clutter';
import { InjectionManager } from 'resource:///org/gnome/shell/extensions/extension.js';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import { Cleanup } from './cleanup.ts';
import type { Client } from './client.ts';
import { isRepeat, tapEvents } from './event-tap.ts';
import type { InputLease } from './input-lease.ts';
import { isCovered } from './lock.ts';
import type { SeenEvent } from './protocol.ts';
import { RecordingSign } from './recording-sign.ts';
import { timeOfEvent } from './time.ts';

const { EventType } = Clutter;
/** In the order of `Clutter.ScrollDirection`. The fifth, smooth scrolling, is reported again as notches. */
const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
const INTERVENTIONS = [EventType.KEY_PRESS, EventType.BUTTON_PRESS, EventType.SCROLL, EventType.TOUCH_BEGIN];

function describe(event: Clutter.Event, byAgent: boolean): SeenEvent | undefined {
  const type = event.type();
  const isKey = type === EventType.KEY_PRESS || type === EventType.KEY_RELEASE;
  const [x, y] = isKey ? global.get_pointer() : event.get_coords();
  const point = { x: Math.floor(x), y: Math.floor(y) };
  const common = { time: timeOfEvent(event.get_time()), point, modifiers: event.get_state(), byAgent };
  if (isKey) {
    const down = type === EventType.KEY_PRESS;
    return { ...common, type: 'key', keysym: event.get_key_symbol(), keycode: event.get_key_code(), down };
  }
  if (type === EventType.MOTION) return { ...common, type: 'motion' };
  if (type === EventType.BUTTON_PRESS || type === EventType.BUTTON_RELEASE)
    return { ...common, type: 'button', button: event.get_button(), down: type === EventType.BUTTON_PRESS };
  const direction = type === EventType.SCROLL && DIRECTIONS[event.get_scroll_direction() as number];
  return direction ? { ...common, type: 'wheel', direction } : undefined;
}

/** The repeats of the key that started a run do not count, and neither does a modifier alone, which does nothing. */
function isIntervention(event: Clutter.Event): boolean {
  if (!INTERVENTIONS.includes(event.type()) || isRepeat(event)) return false;
  const keysym = event.type() === EventType.KEY_PRESS ? event.get_key_symbol() : 0;
  return keysym < Clutter.KEY_Shift_L || keysym > Clutter.KEY_Alt_R;
}

/** Reprise has no tree of the Shell's own prompts, so it could not tell that this text is a secret. */
function shellAsksForPassword(): boolean {
  const focus = global.stage.get_key_focus();
  // A password field whose text the person has revealed keeps its purpose.
  return focus instanceof Clutter.Text && focus.input_purpose === Clutter.InputContentPurpose.PASSWORD;
}

export class InputReporter {
  readonly #cleanup = new Cleanup();
  readonly #recordings = new Set<Client>();
  readonly #runs = new Set<Client>();
  #sign?: RecordingSign;

  /** `beforeReport` lets the state of the windows go out first, so that Reprise knows what an input was aimed at. */
  constructor(
    private readonly lease: InputLease,
    private readonly beforeReport: (event: SeenEvent) => void,
  ) {
    this.#cleanup.add(tapEvents((event) => this.#onEvent(event)));
    // The keys that an input method takes for itself never reach the tap. Only the text that it makes of them is seen.
    const injections = new InjectionManager();
    injections.overrideMethod(Main.inputMethod, 'commit', (original) => (text) => {
      this.#onText(text, false);
      original.call(Main.inputMethod, text);
    });
    injections.overrideMethod(Main.inputMethod, 'set_preedit_text', (original) => (text, cursor, anchor, mode) => {
      this.#onText(mode === Clutter.PreeditResetMode.COMMIT ? (text ?? '') : '', true, Boolean(text));
      original.call(Main.inputMethod, text, cursor, anchor, mode);
    });
    this.#cleanup.add(() => injections.clear());
  }

  get isRecording(): boolean {
    return this.#recordings.size > 0;
  }

  /** The sign goes up before the first event can be reported, so a failure to show it prevents the recording. */
  record(client: Client, on: boolean): void {
    if (on && client.isOpen) {
      this.#sign ??= new RecordingSign();
      this.#recordings.add(client);
    } else if (this.#recordings.delete(client) && !this.isRecording) {
      this.#sign?.close();
      this.#sign = undefined;
    }
  }

  sayOnSign(detail: string): void {
    this.#sign?.say(detail);
  }

  watchPerson(client: Client, on: boolean): void {
    this.#runs[on && client.isOpen ? 'add' : 'delete'](client);
  }

  close(): void {
    this.#cleanup.run();
  }

  #onEvent(event: Clutter.Event): void {
    if (isCovered()) return;
    const sent = this.lease.devices.isSourceOf(event);
    if (!sent && isIntervention(event)) this.#reportIntervention();
    if (this.isRecording) this.#reportInput(describe(event, sent));
  }

  #onText(text: string, unfinished: boolean, typed = true): void {
    if (isCovered()) return;
    const byAgent = this.lease.devices.isSending;
    if (!byAgent && typed) this.#reportIntervention();
    const [x, y] = global.get_pointer();
    this.#reportInput({ type: 'text', text, unfinished, time: timeOfEvent(0), point: { x, y }, modifiers: 0, byAgent });
  }

  #reportIntervention(): void {
    for (const client of this.#runs) client.write({ notice: 'intervened' });
  }

  #reportInput(event: SeenEvent | undefined): void {
    if (!event || !this.isRecording) return;
    if ((event.type === 'key' || event.type === 'text') && shellAsksForPassword()) return;
    this.beforeReport(event);
    for (const client of this.#recordings)
      if (!event.byAgent || client !== this.lease.lastHolder) client.write({ notice: 'input', event });
  }
}
