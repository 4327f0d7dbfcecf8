import { mkdir } from 'node:fs/promises';
import type { Frame, Point } from '@reprise/schema';
import PQueue from 'p-queue';
import { sleep } from '../clock.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { InputEvent, WindowInfo } from '../desktop/ports/display.ts';
import { Progress } from '../progress.ts';
import { loadSharp } from '../vision/images.ts';
import { ContentTracker } from './content-tracker.ts';
import { DesktopHistory, type DesktopState, type WindowAtPoint, windowAt } from './desktop-history.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import { FieldValues } from './field-values.ts';
import { FocusTracker } from './focus-tracker.ts';
import { FrameBuilder } from './frame-builder.ts';
import { FrameWriter } from './frame-writer.ts';
import { readFrames } from './frames.ts';
import { GestureCapture } from './gesture-capture.ts';
import { type Gesture, Gestures } from './gestures.ts';
import { type Hover, Hovers, opensSubmenu, pageMenuOpener } from './hovers.ts';
import { storeLastPicture } from './last-picture.ts';
import { PointerTracker } from './pointer-tracker.ts';
import { WindowEvidence } from './window-evidence.ts';
import { writtenFiles } from './written-files.ts';

export interface RecordingOptions {
  dir: string;
  /** `reprise record` and its ancestors, among which is the terminal that it runs in. */
  terminalPids?: number[];
  /** Whose input is recorded. */
  from?: 'anyone' | 'agents';
  onFrame(frame: Frame): void;
  onWarning(message: string): void;
}

export interface Recording {
  /** Resolves to the number of frames, once all is on disk. Safe to call twice. */
  stop(): Promise<number>;
  /** Resolves if frames can no longer be written. */
  failed: Promise<Error>;
}

/** For the effect of the last input to show. */
const LAST_EFFECT_MS = 400;
const FIRST_READING_MS = 1000;

/** Resolves once input is being captured. */
export async function startRecording(desktop: Desktop, options: RecordingOptions): Promise<Recording> {
  const { display, clock } = desktop;
  await Promise.all([
    mkdir(options.dir, { recursive: true, mode: 0o700 }),
    loadSharp(),
    desktop.accessibility.enable().catch(() => {}),
  ]);
  const history = await DesktopHistory.start(desktop);
  const pointerTracker = new PointerTracker(desktop);
  const focus = new FocusTracker(desktop);
  const fieldValues = new FieldValues();
  const hovers = new Hovers(pointerTracker);
  const evidence = new WindowEvidence(desktop, options.terminalPids ?? [], options.onWarning);
  const writer = new FrameWriter(options.dir, options.onFrame);
  const contents = new ContentTracker(desktop, (change) => writer.addAftermath(change));
  const frames = new FrameBuilder(desktop, writer, evidence, history);
  let capture: GestureCapture | undefined;
  let unfinished = false;
  let lastInputAt = 0;
  let known = history.stateAt();
  let announced: number | undefined;

  function begin(
    before: DesktopState,
    place: WindowAtPoint,
    snapshot: Promise<ElementSnapshot | undefined>,
    point?: Point,
  ): GestureCapture {
    capture?.end(before);
    capture = new GestureCapture(desktop, history, before, place, snapshot, focus.at(before.time, place.window), point);
    frames.began(capture);
    return capture;
  }

  function addHover({ before, place, point, snapshot }: Hover): void {
    const hover = begin(before, place, snapshot, point);
    frames.hover(
      hover,
      snapshot.then((it) => opensSubmenu(it, place)),
    );
  }

  function began(event: InputEvent, gesture: Gesture): void {
    const before = history.stateAt(event);
    const openers = hovers.claim(before, event.point);
    if (event.type === 'button' || event.type === 'wheel') {
      const place = windowAt(before, event.point);
      const snapshot = pointerTracker.snapshotAt(before.time, event.point, place);
      if (place.popup) openers.forEach(addHover);
      const { visited } = pointerTracker;
      if (event.type === 'button')
        frames.pageHover(
          before,
          place,
          snapshot.then((it) => it && pageMenuOpener(it, visited)),
        );
      begin(before, place, snapshot, event.point);
    } else {
      const { time, active: window } = before;
      // After a key, the focus may be elsewhere already.
      const snapshot = event.type === 'text' ? focus.forText(time, window, event.text) : focus.forKey(time, window);
      begin(before, { window }, snapshot);
    }
    if (capture)
      Object.assign(capture, { gesture, filled: fieldValues.follow(capture.snapshot, gesture, before.time) });
    unfinished = true;
    acted(event);
  }

  function continued(event: InputEvent, soFar: Gesture): void {
    if (soFar.type === 'drag') {
      const now = history.stateAt(event);
      const place = windowAt(now, soFar.to);
      frames.dropped(now, place, pointerTracker.snapshotAt(now.time, soFar.to, place), soFar.to, capture?.snapshot);
    }
    if (capture) capture.gesture = soFar;
    capture?.continued();
    acted(event);
  }

  function acted(event: InputEvent): void {
    pointerTracker.acted(event);
    focus.acted(history.timeOf(event), event);
  }

  function announce(window: WindowInfo | undefined, isNew: boolean): void {
    if (!window || window.id === announced || unfinished) return;
    if (announced !== undefined) frames.windowChange(window);
    announced = window.id;
    evidence.check(window, isNew);
  }

  const gestures = new Gestures(clock, {
    began,
    continued,
    finished(gesture) {
      if (capture) frames.finished(capture, gesture);
      unfinished = false;
      announce(display.windows.active(), true);
    },
  });

  const stopWindows = display.windows.onChange(() => {
    const before = known;
    known = { ...before, windows: display.windows.all(), active: display.windows.active() };
    const isNew = (window: WindowInfo) => !before.windows.some((it) => it.id === window.id && it.visible);
    const popup = known.windows.find((it) => it.kind === 'popup' && it.visible && isNew(it));

    if (popup) hovers.popupOpened(popup.id, { ...history.stateAt(), windows: before.windows, active: before.active });
    if (known.active && known.active.title !== before.active?.title) void evidence.describe(known.active);
    announce(known.active, known.active !== undefined && isNew(known.active));
  });

  const release = () => {
    stopWindows();
    for (const part of [pointerTracker, focus, evidence, history]) part.close();
  };
  announce(known.active, false);
  announced ??= 0;

  function handle(event: InputEvent): void {
    gestures.feed(event);
    contents.heard(event);
    if (event.type !== 'motion') return;
    capture?.pointerAt(event.point);
    hovers.moved(event.point);
    pointerTracker.moved(event.point);
  }

  const events = new PQueue({ concurrency: 1 });
  function hear(event: InputEvent): void {
    if (event.type !== 'motion') lastInputAt = clock.now();
    // News of the windows comes over another connection, and all that was before the event must be in first.
    const informed = event.type === 'motion' ? undefined : display.windows.sync().catch(() => {});
    const handled = events.add(async () => {
      await informed;
      handle(event);
    });
    history.heard(event, handled);
  }

  await Progress.on(clock, FIRST_READING_MS).race(contents.ready());
  const watch = await display.watchInput(hear, { from: options.from }).catch((error: unknown) => {
    release();
    void contents.close();
    throw error;
  });

  let stopping: Promise<number> | undefined;
  async function stop(): Promise<number> {
    await watch.close().catch(() => {});
    await events.onIdle();
    await sleep(clock, Math.max(0, lastInputAt + LAST_EFFECT_MS - clock.now()));
    gestures.flush();
    await capture?.sample();
    const last = await history.settled().catch(() => history.stateAt());
    capture?.end(last);
    release();
    frames.close();
    await contents.close();
    await writer.drain();
    const written = await readFrames(options.dir);
    await storeLastPicture(writer, last, written, clock.date());
    for (const file of await writtenFiles(written, desktop.env)) writer.addAftermath(file);
    await writer.drain();
    return writer.count;
  }

  return {
    failed: writer.failed,
    stop() {
      stopping ??= stop();
      return stopping;
    },
  };
}
