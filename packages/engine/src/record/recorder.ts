import { mkdir } from 'node:fs/promises';
import type { Frame, Point } from '@reprise/schema';
import type { Desktop } from '../desktop/desktop.ts';
import type { InputEvent, WindowInfo } from '../desktop/ports/display.ts';
import { loadSharp } from '../vision/images.ts';
import { Drafts } from './drafts.ts';
import { Focus } from './focus.ts';
import { type Gesture, Gestures } from './gestures.ts';
import { type Hover, Hovers, opensSubmenu, pageMenuOpener } from './hovers.ts';
import { Lookout } from './lookout.ts';
import type { Sight } from './sight.ts';
import { Take } from './take.ts';
import { type Moment, type Place, placeOf, Timeline } from './timeline.ts';
import { WindowEvidence } from './window-evidence.ts';
import { FrameWriter } from './writer.ts';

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

/** Resolves once input is being captured. */
export async function startRecording(desktop: Desktop, options: RecordingOptions): Promise<Recording> {
  const { display } = desktop;
  await Promise.all([
    mkdir(options.dir, { recursive: true, mode: 0o700 }),
    loadSharp(),
    desktop.accessibility.enable().catch(() => {}),
  ]);
  const timeline = await Timeline.start(display);
  const lookout = new Lookout(desktop);
  const focus = new Focus(desktop);
  const hovers = new Hovers(lookout);
  const evidence = new WindowEvidence(desktop, options.terminalPids ?? [], options.onWarning);
  const writer = new FrameWriter(options.dir, options.onFrame);
  const drafts = new Drafts(writer, evidence, timeline);
  let take: Take | undefined;
  let unfinished = false;
  let lastInputAt = 0;
  let known = timeline.moment();
  let announced: number | undefined;

  function begin(before: Moment, place: Place, sight: Promise<Sight | undefined>, point?: Point): Take {
    take?.end(before);
    take = new Take(timeline, before, place, sight, focus.at(before.time, place.window), point);
    drafts.began(take);
    return take;
  }

  function addHover({ before, place, point, sight }: Hover): void {
    const hover = begin(before, place, sight, point);
    drafts.hover(
      hover,
      sight.then((it) => opensSubmenu(it, place)),
    );
  }

  function began(event: InputEvent): void {
    const before = timeline.moment(event);
    const openers = hovers.take(before, event.point);
    if (event.type === 'button' || event.type === 'wheel') {
      const place = placeOf(before, event.point);
      const sight = lookout.sightAt(before.time, event.point, place);
      if (place.popup) openers.forEach(addHover);
      const { visited } = lookout;
      if (event.type === 'button')
        drafts.pageHover(
          before,
          place,
          sight.then((it) => it && pageMenuOpener(it, visited)),
        );
      begin(before, place, sight, event.point);
    } else {
      const { time, active: window } = before;
      // After a key, the focus may be elsewhere already.
      const sight = event.type === 'text' ? focus.forText(time, window, event.text) : focus.forKey(time, window);
      const current = begin(before, { window }, sight);
      if (event.type === 'text') current.typed = event.text;
    }
    unfinished = true;
    acted(event);
  }

  function continued(event: InputEvent, soFar: Gesture): void {
    if (soFar.type === 'drag') {
      const now = timeline.moment(event);
      const place = placeOf(now, soFar.to);
      drafts.dropped(now, place, lookout.sightAt(now.time, soFar.to, place), soFar.to);
    }
    if (take && soFar.type === 'text') take.typed = soFar.text;
    take?.continued();
    acted(event);
  }

  function acted(event: InputEvent): void {
    lookout.acted(event);
    focus.acted(timeline.timeOf(event));
  }

  function announce(window: WindowInfo | undefined, isNew: boolean): void {
    if (!window || window.id === announced || unfinished) return;
    if (announced !== undefined) drafts.windowChange(window);
    announced = window.id;
    evidence.check(window, isNew);
  }

  const gestures = new Gestures({
    began,
    continued,
    finished(gesture) {
      if (take) drafts.finished(take, gesture);
      unfinished = false;
      announce(display.windows.active(), true);
    },
  });

  const stopWindows = display.windows.onChange(() => {
    const before = known;
    known = { ...before, windows: display.windows.all(), active: display.windows.active() };
    const isNew = (window: WindowInfo) => !before.windows.some((it) => it.id === window.id && it.visible);
    const popup = known.windows.find((it) => it.kind === 'popup' && it.visible && isNew(it));

    if (popup) hovers.popupOpened(popup.id, { ...timeline.moment(), windows: before.windows, active: before.active });
    if (known.active && known.active.title !== before.active?.title) void evidence.describe(known.active);
    announce(known.active, known.active !== undefined && isNew(known.active));
  });

  const release = () => {
    stopWindows();
    for (const part of [lookout, focus, evidence, timeline]) part.close();
  };
  announce(known.active, false);
  announced ??= 0;

  function handle(event: InputEvent): void {
    gestures.feed(event);
    if (event.type !== 'motion') return;
    take?.pointerAt(event.point);
    hovers.moved(event.point);
    lookout.moved(event.point);
  }

  let handled = Promise.resolve();
  function hear(event: InputEvent): void {
    if (event.type !== 'motion') lastInputAt = performance.now();
    // News of the windows comes over another connection, and all that was before the event must be in first.
    const informed = event.type === 'motion' ? undefined : display.windows.sync().catch(() => {});
    handled = Promise.all([handled, informed]).then(() => handle(event));
    timeline.heard(event, handled);
  }

  const watch = await display.watchInput(hear, { from: options.from }).catch((error: unknown) => {
    release();
    throw error;
  });

  let stopping: Promise<number> | undefined;
  async function stop(): Promise<number> {
    await watch.close().catch(() => {});
    await handled;
    await new Promise((resolve) => setTimeout(resolve, lastInputAt + LAST_EFFECT_MS - performance.now()));
    gestures.flush();
    await take?.sample();
    take?.end(await timeline.settled().catch(() => timeline.moment()));
    release();
    drafts.close();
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
