import { mkdir } from 'node:fs/promises';
import type { Frame, Mark, MarkRequest, Point } from '@reprise/schema';
import PQueue from 'p-queue';
import { sleep } from '../clock.ts';
import { isBrowser } from '../desktop/apps/profiles.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { InputEvent, WindowInfo } from '../desktop/ports/display.ts';
import { Failure, messageOf } from '../failure.ts';
import { Progress } from '../progress.ts';
import { loadSharp } from '../vision/images.ts';
import { ContentTracker } from './content-tracker.ts';
import { describeGesture } from './describe-gesture.ts';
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
import { hotkeyOf, type MarkEvent, markedAt, refuseStrayFields } from './marks.ts';
import { PointerTracker } from './pointer-tracker.ts';
import { appendSeenTable } from './seen-tables.ts';
import { RecordingSign } from './sign.ts';
import { TableTracker } from './table-tracker.ts';
import { withUnseenLabel } from './unseen-label.ts';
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
  /** Hears of each mark, whether a hotkey or `mark` made it. */
  onMark?(mark: Mark): void;
}

export interface Recording {
  /** Rejects with a `Failure` if there is nothing to mark. */
  mark(request: MarkRequest): Promise<Mark>;
  /** Resolves to the number of frames, once all is on disk. Safe to call twice. */
  stop(): Promise<number>;
  /** Resolves if frames can no longer be written. */
  failed: Promise<Error>;
}

/** For the effect of the last input to show. */
const LAST_EFFECT_MS = 400;
/** For a busy app to take the last input. */
const LAST_ANSWER_MS = 5000;
const FIRST_READING_MS = 1000;

/** Resolves once input is being captured. */
export async function startRecording(desktop: Desktop, options: RecordingOptions): Promise<Recording> {
  const { display, clock } = desktop;
  await Promise.all([
    mkdir(options.dir, { recursive: true, mode: 0o700 }),
    loadSharp(),
    desktop.accessibility.enable().catch(() => {}),
  ]);
  const sign = await RecordingSign.open(display, options.from !== 'agents', options.onWarning);
  const history = await DesktopHistory.start(desktop).catch(async (error: unknown) => {
    await sign.close();
    throw error;
  });
  const pointerTracker = new PointerTracker(desktop);
  const focus = new FocusTracker(desktop);
  const fieldValues = new FieldValues();
  const hovers = new Hovers(pointerTracker);
  const evidence = new WindowEvidence(desktop, options.terminalPids ?? [], options.onWarning);
  const writer = new FrameWriter(options.dir, (frame) => {
    if (frame.event.type !== 'window') sign.say(describeGesture(frame));
    options.onFrame(frame);
  });
  const tables = new TableTracker(desktop, evidence);
  /** As ISO times. The last has no end while the recording is paused. */
  const pauses: { from: string; to?: string }[] = [];
  const isPaused = () => pauses.some(({ to }) => !to);
  const contents = new ContentTracker(desktop, (change) => {
    if (isPaused()) return;
    writer.addAftermath(change);
    tables.changed(change);
  });
  const frames = new FrameBuilder(desktop, writer, evidence, history);
  let capture: GestureCapture | undefined;
  let unfinished = false;
  let lastInputAt = 0;
  let known = history.stateAt();
  let announced: number | undefined;
  let pointer: Point | undefined;

  function begin(
    before: DesktopState,
    place: WindowAtPoint,
    snapshot: Promise<ElementSnapshot | undefined>,
    point?: Point,
  ): GestureCapture {
    capture?.end(before);
    capture = new GestureCapture(desktop, history, before, place, snapshot, focus.at(before.time, place.window), point);
    frames.began(capture);
    tables.touched(snapshot);
    return capture;
  }

  function addHover({ before, place, point, snapshot }: Hover): void {
    const hover = begin(before, place, snapshot, point);
    frames.hover(
      hover,
      snapshot.then((it) => opensSubmenu(it, place)),
    );
  }

  function aimOf(event: InputEvent, time: number, place: WindowAtPoint): Promise<ElementSnapshot | undefined> {
    const { window, popup } = place;
    const under = pointerTracker.snapshotAt(time, event.point, place);
    const mayHideLabels = window && (isBrowser(window) || focus.at(time, window)?.element.quirks.leavesOutLabels);
    if (!mayHideLabels || popup || event.type !== 'button' || event.button !== 'left') return under;
    const focusAfter = focus.afterPress(time, window);
    return under.then((it) => withUnseenLabel(it, event.point, focusAfter));
  }

  function began(event: InputEvent, gesture: Gesture): void {
    const before = history.stateAt(event);
    const openers = hovers.claim(before, event.point);
    if (event.type === 'button' || event.type === 'wheel') {
      const place = windowAt(before, event.point);
      const snapshot = aimOf(event, before.time, place);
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
    if (!window || window.id === announced || unfinished || isPaused()) return;
    if (announced !== undefined) {
      frames.windowChange(window);
      tables.readWindow(window.id);
    }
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

  async function setPaused(pause: boolean): Promise<string> {
    if (pause && !isPaused()) {
      gestures.flush();
      await capture?.sample();
      capture?.end(history.stateAt());
      frames.close();
      pauses.push({ from: clock.date().toISOString() });
    } else if (!pause && isPaused()) {
      await Progress.on(clock, FIRST_READING_MS).race(contents.ready());
      for (const it of pauses) it.to ??= clock.date().toISOString();
      announce(display.windows.active(), false);
      tables.readVisibleWindows();
    }
    sign.setPaused(pause);
    return pause ? 'Paused' : 'Recording';
  }

  async function markUnderPointer(request: MarkRequest & Pick<MarkEvent, 'kind'>): Promise<string> {
    if (isPaused()) throw new Failure('target_not_ready', 'Nothing was marked: the recording is paused');
    gestures.flush();
    await display.windows.sync();
    const now = history.stateAt();
    // An agent has a pointer and a focus of its own.
    const isOfAgent = options.from === 'agents';
    const point = pointer ?? (isOfAgent ? undefined : await sign.pointer());
    const window = (isOfAgent && capture?.window && display.windows.get(capture.window.id)) || now.active;
    const { place, snapshot, event } = await markedAt(request, { now, point, window }, pointerTracker);
    tables.touched(snapshot);
    return describeGesture(await frames.mark(now, place, snapshot, event));
  }

  async function mark(request: MarkRequest): Promise<Mark> {
    const { kind } = request;
    refuseStrayFields(request);
    const made =
      kind === 'pause' || kind === 'resume' ? setPaused(kind === 'pause') : markUnderPointer({ ...request, kind });
    const description = await made.catch((error: unknown) => {
      sign.say(messageOf(error));
      throw error;
    });
    options.onMark?.({ kind, description });
    return { kind, description };
  }

  async function handle(event: InputEvent): Promise<void> {
    pointer = event.point;
    const hotkey = hotkeyOf(event);
    if (hotkey) {
      const kind = hotkey === 'pause' && isPaused() ? 'resume' : hotkey;
      await mark({ kind }).catch((error: unknown) => options.onWarning(messageOf(error)));
      return;
    }
    if (!isPaused()) gestures.feed(event);
    else if (event.type !== 'motion') acted(event);
    contents.heard(event);
    if (event.type !== 'motion') return;
    capture?.pointerAt(event.point);
    hovers.moved(event.point);
    pointerTracker.moved(event.point);
  }

  const events = new PQueue({ concurrency: 1 });
  function hear(event: InputEvent): void {
    const isHotkey = hotkeyOf(event) !== undefined;
    if (event.type !== 'motion' && !isHotkey) lastInputAt = clock.now();
    // News of the windows comes over another connection, and all that was before the event must be in first.
    const informed = event.type === 'motion' ? undefined : display.windows.sync().catch(() => {});
    const handled = events.add(async () => {
      await informed;
      await handle(event);
    });
    if (!isHotkey) history.heard(event, handled);
  }

  tables.readVisibleWindows();
  await Progress.on(clock, FIRST_READING_MS).race(contents.ready());
  const watch = await display.watchInput(hear, { from: options.from }).catch((error: unknown) => {
    release();
    tables.abort();
    void contents.close();
    void sign.close();
    throw error;
  });
  sign.say();

  /** A busy app takes the last input late, and its effect is then as late. */
  async function awaitLastEffect(): Promise<void> {
    const askedAt = clock.now();
    if (capture?.window) await display.windows.ping(Progress.on(clock, LAST_ANSWER_MS), capture.window.id);
    const lateMs = Math.min(clock.now() - askedAt, LAST_EFFECT_MS);
    await sleep(clock, Math.max(lateMs, lastInputAt + LAST_EFFECT_MS - clock.now()));
  }

  let stopping: Promise<number> | undefined;
  async function stop(): Promise<number> {
    await watch.close().catch(() => {});
    await events.onIdle();
    // What was recorded is kept although the display has gone.
    await awaitLastEffect().catch(() => {});
    gestures.flush();
    await capture?.sample();
    const last = await history.settled().catch(() => history.stateAt());
    capture?.end(last);
    release();
    frames.close();
    await contents.close();
    await writer.drain();
    const written = await readFrames(options.dir);
    if (!isPaused()) await storeLastPicture(writer, last, written, clock.date());
    for (const file of await writtenFiles(written, desktop.env))
      if (!pauses.some(({ from, to }) => file.at > from && (!to || file.at < to))) writer.addAftermath(file);
    for (const table of await tables.close(written)) await appendSeenTable(options.dir, table);
    await writer.drain();
    return writer.count;
  }

  return {
    failed: writer.failed,
    async mark(request) {
      await sleep(clock, request.delayMs ?? 0);
      if (stopping) throw new Failure('cancelled', 'Nothing was marked: the recording has ended');
      return events.add(() => mark(request));
    },
    stop() {
      stopping ??= stop().finally(() => sign.close());
      return stopping;
    },
  };
}
