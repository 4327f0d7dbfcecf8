import type { Box, FrameEffect, Point } from '@reprise/schema';
import type { Timer } from '../clock.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { ADJUSTABLE } from '../desktop/tree/roles.ts';
import { distance } from '../geometry.ts';
import { observe, valueIfPresent } from '../observation.ts';
import { sameWords } from '../text/compare.ts';
import type { DesktopHistory, DesktopState, WindowAtPoint } from './desktop-history.ts';
import { elementEffect, pixelEffect, windowEffect, withTick } from './effect.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import type { FilledReader } from './field-values.ts';
import type { Gesture } from './gestures.ts';
import type { ScreenPicture } from './screen-picture.ts';
import { strayPlacesOf } from './stray-pixels.ts';
import { TimedValues } from './timed-values.ts';

const SAMPLE_MS = 100;
/** After this long, what the screen does is no longer put down to the input. */
const REACH_MS = 1500;
/** An app that has shown nothing after this long did nothing. */
const FAIR_TIME_MS = 300;

/** What stands for the target where nothing tells its size. */
export const patchAround = ({ x, y }: Point): Box => ({ x: x - 60, y: y - 20, width: 120, height: 40 });

/** One gesture, from the moment before it until the next begins. It samples what the gesture did as it goes. */
export class GestureCapture {
  readonly at: string;
  readonly window?: WindowInfo;
  readonly popup?: WindowInfo;
  /** The gesture so far. */
  gesture?: Gesture;
  /** Tells what the gesture has filled into a field. */
  filled?: FilledReader;
  /** Resolves when the next gesture begins, or the recording ends. */
  readonly ended: Promise<DesktopState>;
  #end: (after: DesktopState) => void = () => {};
  #over = false;
  #lastInputAt: number;
  #soonAfter?: { pixels: ScreenPicture; fair: boolean };
  readonly #samples: TimedValues<FrameEffect>;
  #timer?: Timer;

  constructor(
    private readonly desktop: Desktop,
    private readonly history: DesktopHistory,
    readonly before: DesktopState,
    place: WindowAtPoint,
    /** The element under the pointer or, for the keyboard, the one with the focus. */
    readonly snapshot: Promise<ElementSnapshot | undefined>,
    /** What had the focus before it, if that is known. */
    readonly focus: ElementSnapshot | undefined,
    readonly point?: Point,
  ) {
    this.at = new Date(desktop.clock.date().getTime() - (desktop.clock.now() - before.time)).toISOString();
    this.#lastInputAt = desktop.clock.now();
    this.#samples = new TimedValues(desktop.clock);
    this.window = place.window;
    this.popup = place.popup;
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
    this.#sampleSoon();
  }

  /** The gesture goes on: another key of the burst, a second click, the end of a drag. */
  continued(): void {
    this.#lastInputAt = this.desktop.clock.now();
    this.#soonAfter = undefined;
    this.#samples.clear();
    this.#sampleSoon();
  }

  /** Once the pointer moves on, the highlights that it causes would pass for the effect. */
  pointerAt(point: Point): void {
    if (!this.point || distance(point, this.point) > 8) this.#keepPixels();
  }

  end(after: DesktopState): void {
    if (this.#over) return;
    this.#over = true;
    this.#timer?.cancel();
    this.#end(after);
  }

  async sample(): Promise<void> {
    const since = this.#lastInputAt;
    const { window, gesture } = this;
    const reading = Promise.all([
      elementEffect(this.desktop.apps, { snapshot: await this.snapshot, window, gesture }),
      this.filled?.(),
    ]);
    // An app that does not answer leaves the sample before this one standing.
    const sample = valueIfPresent(await observe(reading.then(([element, filled]) => ({ ...element, ...filled }))));
    if (sample && !this.#over && since === this.#lastInputAt) this.#samples.set(sample);
  }

  async effect(): Promise<FrameEffect> {
    const after = await this.ended;
    const { window, before } = this;
    const snapshot = await this.snapshot;
    const pressed = this.point && (snapshot?.box ?? patchAround(this.point));
    const stray =
      pressed &&
      window &&
      (await strayPlacesOf({ before, after, window: window.box, pressed, snapshot, focus: this.focus }));
    const pixels = (later: ScreenPicture) =>
      window ? pixelEffect(before.pixels, later, window, this.history.selfChanging, stray) : {};
    const soon = pixels(this.#soonAfter?.pixels ?? after.pixels);
    const late = !soon.area && this.#soonAfter?.fair === false ? { area: pixels(after.pixels).area } : {};
    const clipboard = after.copies > before.copies || undefined;
    // A sample that the next input overtook may show that input's effect.
    const sample = this.#samples.at(after.time) ?? (await this.#lateValue());
    const choice = sample?.fills ? undefined : await this.#lateChoice();
    const typing = sample?.heldLength === undefined ? await this.#lateTyping() : undefined;
    const ofElement = { ...sample, ...choice, ...typing };
    const effect = { ...windowEffect(before, after, window), ...ofElement, ...soon, ...late, clipboard };
    const presses =
      this.point ||
      (this.gesture?.type === 'text' && this.gesture.text === ' ' && snapshot && snapshot.readAt < before.time);
    return presses ? withTick(effect, snapshot, before.time) : effect;
  }

  /** A slider or spin button keeps its value until it is used again, so a slow app can still be asked for it. */
  async #lateValue(): Promise<FrameEffect | undefined> {
    const isAdjustable = this.point && ADJUSTABLE.has((await this.snapshot)?.target.role ?? '');
    return isAdjustable && this.filled ? valueIfPresent(await observe(this.filled())) : undefined;
  }

  /** So does a page's drop-down list. Only the very words that were clicked are put down to this click. */
  async #lateChoice(): Promise<FrameEffect | undefined> {
    const { target, element } = (await this.snapshot) ?? {};
    if (this.gesture?.type !== 'click' || !target?.name || !element?.quirks.showsWebPages || !this.filled)
      return undefined;
    const filled = valueIfPresent(await observe(this.filled({ late: true })));
    return filled?.fills && sameWords(filled.fills.value, target.name) ? filled : undefined;
  }

  /** A quick typist has pressed the next key before any sample. A field that still shows the text did come to hold it. */
  async #lateTyping(): Promise<FrameEffect | undefined> {
    const { window, gesture } = this;
    const snapshot = await this.snapshot;
    if (gesture?.type !== 'text' || snapshot?.target.oneLine === undefined) return undefined;
    const late = valueIfPresent(await observe(elementEffect(this.desktop.apps, { snapshot, window, gesture })));
    return late?.value ? { value: true } : undefined;
  }

  #keepPixels(): void {
    this.#soonAfter ??= {
      pixels: this.history.stateAt().pixels,
      fair: this.desktop.clock.now() - this.#lastInputAt > FAIR_TIME_MS,
    };
  }

  #sampleSoon(): void {
    this.#timer?.cancel();
    const late = this.desktop.clock.now() - this.#lastInputAt > REACH_MS;
    if (late) this.#keepPixels();
    const timer = this.desktop.clock.after(late ? 5 * SAMPLE_MS : SAMPLE_MS, async () => {
      await this.sample();
      if (!this.#over && timer === this.#timer) this.#sampleSoon();
    });
    this.#timer = timer;
  }
}
