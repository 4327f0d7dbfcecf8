// The pointer and keyboard through which Reprise sends input.
import Clutter from 'gi://Clutter';
import GLib from 'gi://GLib';
import { Cleanup } from './cleanup.ts';
import { isRepeat, tapEvents } from './event-tap.ts';
import { type Point, Refusal, type SentEvent } from './protocol.ts';
import { shellIsModal } from './shell-parts.ts';

const { EventType, InputDeviceType, ScrollDirection } = Clutter;
const WHEEL = {
  up: ScrollDirection.UP,
  down: ScrollDirection.DOWN,
  left: ScrollDirection.LEFT,
  right: ScrollDirection.RIGHT,
};
/** The kernel's number for a modifier key that layouts define and no keyboard has. Alone, it does nothing. */
const HARMLESS_KEY = 84;
const REMEMBERED_SENDS = 256;
const SELF_TEST_MS = 3000;
const RELEASE_MS = 1000;
const MODAL_POLL_MS = 100;
const ESCAPE: SentEvent[] = [true, false].map((down) => ({ type: 'key', keysym: Clutter.KEY_Escape, down }));

/** The Shell grabs the input for a drag between widgets and for moving a window, and ends either at an Escape. */
const shellLeadsDrag = (): boolean => global.stage.get_grab_actor() !== null && !shellIsModal();

const isModifier = (keysym: number): boolean => keysym >= Clutter.KEY_Shift_L && keysym <= Clutter.KEY_Hyper_R;

type EventTest = (event: Clutter.Event) => boolean;

/** How to recognize a sent event when it passes through the Shell. */
function arrivalOf(sent: SentEvent, withModifiers: boolean): EventTest {
  switch (sent.type) {
    case 'move':
      return (event) => event.type() === EventType.MOTION;
    case 'button':
      return (event) => event.type() === (sent.down ? EventType.BUTTON_PRESS : EventType.BUTTON_RELEASE);
    case 'wheel':
      return (event) => event.type() === EventType.SCROLL && event.get_scroll_direction() === WHEEL[sent.direction];
    case 'key':
      return (event) => {
        if (event.type() !== (sent.down ? EventType.KEY_PRESS : EventType.KEY_RELEASE)) return false;
        // The Shell adds presses of Shift where a keysym needs them, and held modifiers change a key's keysym.
        const keysym = event.get_key_symbol();
        return sent.down && !withModifiers ? keysym === sent.keysym : isModifier(keysym) === isModifier(sent.keysym);
      };
  }
}

export class VirtualDevices {
  readonly #cleanup = new Cleanup();
  readonly #pointer: Clutter.VirtualInputDevice;
  readonly #keyboard: Clutter.VirtualInputDevice;
  /** The times that recent events were stamped with, as events carry them. */
  readonly #stamps: number[] = [];
  readonly #heldKeys = new Set<number>();
  readonly #heldButtons = new Set<number>();
  readonly #waiters = new Set<(event: Clutter.Event) => void>();
  /** Where the first of the held buttons went down, and whether the Shell had all input then. */
  #press = { at: { x: 0, y: 0 }, inModal: false };
  #cancellingAfterModal?: Promise<void>;
  #selfTest?: Promise<boolean>;
  #releasing?: Promise<void>;

  constructor() {
    const seat = global.stage.get_context().get_backend().get_default_seat();
    this.#pointer = seat.create_virtual_device(InputDeviceType.POINTER_DEVICE);
    this.#keyboard = seat.create_virtual_device(InputDeviceType.KEYBOARD_DEVICE);
    this.#cleanup.add(
      tapEvents((event) => {
        if (this.isSourceOf(event) && !isRepeat(event)) for (const waiter of [...this.#waiters]) waiter(event);
      }),
    );
  }

  get isSending(): boolean {
    return this.#waiters.size > 0;
  }

  get isReleasing(): boolean {
    return this.#releasing !== undefined;
  }

  /** A key that went through the input method no longer names its device, but it keeps its time stamp. */
  isSourceOf(event: Clutter.Event): boolean {
    return isRepeat(event) ? this.#heldKeys.size > 0 : this.#stamps.includes(event.get_time());
  }

  /** Throws unless a key and a movement of the pointer, which both change nothing, can be seen passing through. */
  async requireWorkingCapture(): Promise<void> {
    this.#selfTest ??= this.#testCapture();
    if (await this.#selfTest) return;
    this.#selfTest = undefined;
    throw new Refusal('failed', 'The extension failed its own test: it cannot see input in this GNOME Shell');
  }

  /**
   * Resolves when the events have passed through the Shell. A key may take a detour through the input method, and one
   * that the layout lacks is dropped without a word, so their being sent proves nothing.
   */
  send(events: SentEvent[], timeoutMs: number): Promise<boolean> {
    const [x, y] = global.get_pointer();
    let pointer: Point = { x, y };
    const arrivals = events.map((event) => {
      if (event.type === 'move') pointer = { x: event.x, y: event.y };
      if (event.type === 'button') this.#noteButton(event.down, pointer);
      const arrival = arrivalOf(event, this.#heldKeys.size > 0);
      this.#notify(event);
      return arrival;
    });
    return this.#arrived(arrivals, timeoutMs);
  }

  releaseAll(): Promise<void> {
    this.#releasing ??= this.#release().finally(() => {
      this.#releasing = undefined;
    });
    return this.#releasing;
  }

  async close(): Promise<void> {
    await this.releaseAll();
    await this.#cancellingAfterModal;
    this.#cleanup.run();
    this.#pointer.run_dispose();
    this.#keyboard.run_dispose();
  }

  #noteButton(down: boolean, at: Point): void {
    if (!this.#heldButtons.size) this.#press = { at, inModal: shellIsModal() };
    if (!down && shellIsModal() && !this.#press.inModal) this.#cancellingAfterModal ??= this.#cancelDragAfterModal();
  }

  /** The lock screen or a dialog of the Shell's takes the release for itself. The drag lives on, and the next click would drop it. */
  async #cancelDragAfterModal(): Promise<void> {
    // No signal tells that one grab has given way to the one beneath it.
    do await new Promise<void>((resolve) => setTimeout(resolve, MODAL_POLL_MS));
    while (shellIsModal());
    if (shellLeadsDrag()) await this.send(ESCAPE, RELEASE_MS);
    this.#cancellingAfterModal = undefined;
  }

  async #release(): Promise<void> {
    if (this.#heldButtons.size) await this.#cancelDrag();
    const keys = [...this.#heldKeys].reverse().map((keysym): SentEvent => ({ type: 'key', keysym, down: false }));
    await this.send(keys, RELEASE_MS);
  }

  /** A button that came up where the pointer is would drop what it drags on whatever lies along the way. */
  async #cancelDrag(): Promise<void> {
    const back: SentEvent = { type: 'move', ...this.#press.at };
    await this.send([back], RELEASE_MS);
    // A drag that an app leads by itself only ends where it began, because an Escape might close the app's dialog.
    if (shellLeadsDrag()) await this.send(ESCAPE, RELEASE_MS);
    const releases = [...this.#heldButtons].map((button): SentEvent => ({ type: 'button', button, down: false }));
    await this.send([back, ...releases], RELEASE_MS);
  }

  #newStamp(): number {
    const microseconds = GLib.get_monotonic_time();
    const stamp = Math.floor(microseconds / 1000) >>> 0;
    if (stamp !== this.#stamps.at(-1) && this.#stamps.push(stamp) > REMEMBERED_SENDS) this.#stamps.shift();
    return microseconds;
  }

  #testCapture(): Promise<boolean> {
    const time = this.#newStamp();
    this.#pointer.notify_relative_motion(time, 0, 0);
    this.#keyboard.notify_key(time, HARMLESS_KEY, Clutter.KeyState.PRESSED);
    this.#keyboard.notify_key(time, HARMLESS_KEY, Clutter.KeyState.RELEASED);
    const types = [EventType.MOTION, EventType.KEY_PRESS, EventType.KEY_RELEASE];
    return this.#arrived(
      types.map((type) => (event) => event.type() === type),
      SELF_TEST_MS,
    );
  }

  #notify(event: SentEvent): void {
    const time = this.#newStamp();
    if (event.type === 'move') this.#pointer.notify_absolute_motion(time, event.x, event.y);
    else if (event.type === 'wheel')
      this.#pointer.notify_discrete_scroll(time, WHEEL[event.direction], Clutter.ScrollSource.WHEEL);
    else if (event.type === 'button') {
      this.#pointer.notify_button(time, event.button, Clutter.ButtonState[event.down ? 'PRESSED' : 'RELEASED']);
      this.#heldButtons[event.down ? 'add' : 'delete'](event.button);
    } else {
      this.#keyboard.notify_keyval(time, event.keysym, Clutter.KeyState[event.down ? 'PRESSED' : 'RELEASED']);
      this.#heldKeys[event.down ? 'add' : 'delete'](event.keysym);
    }
  }

  #arrived(expected: EventTest[], timeoutMs: number): Promise<boolean> {
    if (!expected.length) return Promise.resolve(true);
    return new Promise((resolve) => {
      const finish = (arrived: boolean) => {
        clearTimeout(timer);
        this.#waiters.delete(waiter);
        resolve(arrived);
      };
      let timer = setTimeout(() => finish(false), timeoutMs);
      const waiter = (event: Clutter.Event) => {
        const index = expected.findIndex((test) => test(event));
        if (index < 0) return;
        expected.splice(index, 1);
        clearTimeout(timer);
        timer = setTimeout(() => finish(false), timeoutMs);
        if (!expected.length) finish(true);
      };
      this.#waiters.add(waiter);
    });
  }
}
