import type { Box, Candidate, Confidence, ElementState, LocatorName, Point, Target } from '@reprise/schema';
import type { Tree } from '../desktop/ports/accessibility.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import type { Wheel } from '../desktop/wheel.ts';
import type { Answer, Observation } from '../observation.ts';
import type { Progress } from '../progress.ts';

/** One look for one target. */
export interface Search {
  desktop: Desktop;
  /** With its parameters filled in. */
  target: Target;
  /** The values of the parameters in the target's `question`. */
  questionValues?: string[];
  /** The step in plain words. */
  description: string;
  /** The window that holds the target. It is in front. */
  window: WindowInfo;
  /** The menus and lists that its app has open, the topmost first. */
  popups: WindowInfo[];
  /** The PNG of `target.image`. */
  image?: Buffer;
  /** A parameter changed the target's words, so its recorded pixels and box show something else. */
  retargeted: boolean;
  /** The element of the one row that had the target's `near` when a loop's table was read. */
  rowId?: string;
  /** The boxes of the elements that a tree found to fit the target but for its picture. */
  twinBoxes?: Box[];
  /** The least score of an image match. */
  confidence: number;
  /** For scrolling a target into view. A dry run has none, and must change nothing. */
  input?: Wheel;
  /** It is only to be read, so it need not be enabled or in sight. */
  reading?: boolean;
  /** It is only to be scrolled, so whatever lies in it may be under the pointer. */
  wheel?: boolean;
  /** It gets a plain click, and keys follow. */
  forKeys?: boolean;
  /** It gets a plain click, which would choose a tab anyway. */
  chooses?: boolean;
  /** The last look of a failed search: name the nearest candidates, even if that is slow. */
  explain?: boolean;
}

/** A found element that can be asked about itself. */
export interface Control {
  /** `absent` once the element is gone. */
  state(progress: Progress): Promise<Observation<ElementState>>;
  /** The state of what has taken its place in a later tree. */
  stateOfSuccessor?(tree: Tree): Promise<Observation<ElementState>>;
  /** Its value or text. A password field is never read, so its text is `unknown`. */
  text(progress: Progress): Promise<Observation<string>>;
  /** Gives it the keys, without pressing it. */
  focus(progress: Progress): Promise<unknown>;
}

export interface Found {
  kind: 'found';
  /** On the screen, as is `point`. */
  box: Box;
  point: Point;
  confidence: Confidence;
  control?: Control;
  /** It is an option whose place is unknown: Home, and then Down this many times, reaches it. */
  ordinal?: number;
  /** Whether it lies in one of the search's popups, where the locator knows. */
  inPopup?: boolean;
  /** `box` may be out of date until nothing was painted there for this long. */
  lagMs?: number;
  /** A web engine draws it. That has its elements before it draws them, and often slides them into place. */
  inWebEngine?: boolean;
  /** With the real pointer at `point`: whether the app says that it is over the target. */
  isUnderPointer?(progress: Progress): Promise<Answer>;
  /** A quick way to know that another look would find the same. */
  unchanged?(progress: Progress): Promise<boolean>;
  note?: string;
}

export interface Miss {
  /**
   * - `blind`: this locator cannot tell, so the next one is asked.
   * - `absent`: it can see that part of the window, and the target is not there. No weaker locator may act.
   * - `ambiguous`: several fit. No weaker locator may act.
   * - `unready`: it is there, but disabled, covered or just being scrolled to.
   * - `frozen`: the app does not answer.
   */
  kind: 'blind' | 'absent' | 'ambiguous' | 'unready' | 'frozen';
  /** What it saw. */
  note: string;
  /** Of a `blind` miss: the note would help a person. Most say only that this locator does not apply. */
  explains?: boolean;
  candidates?: Candidate[];
  /** Of a `blind` miss: the target is one of the elements in these boxes, if it is there at all. */
  twinBoxes?: Box[];
  /** A button that takes away what covers the target, and agrees to nothing. */
  dismissAt?: Point;
}

export type LocateResult = Found | Miss;

/** Looks once and does not wait: the step loop asks again when the desktop changes. It never clicks or types. */
export interface Locator {
  readonly name: LocatorName;
  /** It reads a DOM or an accessibility tree, and not pixels. */
  readonly readsStructure?: boolean;
  locate(progress: Progress, search: Search): Promise<LocateResult>;
}
