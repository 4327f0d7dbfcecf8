// What apps tell of their controls. `undefined` means "not there"; a question that gets no answer throws `CannotTell`.

import type { Box, ElementState, Point } from '@reprise/schema';
import type { Progress } from '../../progress.ts';
import type { States } from '../tree/roles.ts';
import type { Unsubscribe, WindowInfo } from './display.ts';
import type { Quirks } from './quirks.ts';

export interface GridPosition {
  row: number;
  column: number;
}

/** Offsets count whole characters, and not UTF-16 units. */
export interface TextRange {
  from: number;
  to: number;
}

/** One accessible object. It remembers its answers, so it shows one moment: take a new look for a newer one. */
export interface Element {
  /** The same for the same object in every look. */
  readonly id: string;
  readonly quirks: Quirks;
  /** In AT-SPI's spelling; `invalid` if it was gone before its role was known. */
  role(): Promise<string>;
  name(): Promise<string>;
  /** What a person would call it: its name, or else the words that it shows, or else its tooltip. */
  words(): Promise<string>;
  states(): Promise<States>;
  /** `undefined` once it is gone. */
  state(): Promise<Required<ElementState> | undefined>;
  /** On the screen; `undefined` where it has no place. */
  box(): Promise<Box | undefined>;
  attributes(): Promise<Record<string, string>>;
  /** The toolkit's name for what a press does, such as `click`. */
  actionName(): Promise<string | undefined>;

  parent(): Promise<Element | undefined>;
  /** From its parent up to its window. */
  ancestors(): Promise<Element[]>;
  /** A grid has none here: see `cellAt`. */
  children(): Promise<Element[]>;
  childAt(point: Point): Promise<Element | undefined>;
  /** The descendants with one of the roles (any, if none is given) and the state, up to `most`; `undefined` where the app cannot search. */
  search(roles: Iterable<string>, state: keyof States, most?: number): Promise<Element[] | undefined>;
  labelledBy(): Promise<Element[]>;

  /** A table that makes its cells on demand. Listing them all is slow, and freezes a spreadsheet. */
  isGrid(): Promise<boolean>;
  gridSize(): Promise<{ rows: number; columns: number }>;
  cellAt(row: number, column: number): Promise<Element | undefined>;
  /** Where one of this grid's cells lies. */
  positionOf(cell: Element): Promise<GridPosition | undefined>;
  headerOf(column: number): Promise<Element | undefined>;
  selectedRows(): Promise<number[]>;

  /** Its content, or the last `most` characters of it. A password field is never read. */
  text(most?: number): Promise<string | undefined>;
  textLength(): Promise<number | undefined>;
  /** Up to `reach` characters on each side of the caret. A field that has passed the focus on has none, and is read from its end. */
  aroundCaret(reach: number): Promise<{ before: string; after: string } | undefined>;
  /** What is selected, or else the caret as an empty range. */
  selection(): Promise<TextRange | undefined>;
  /** Where the character at an offset is drawn, on the screen. */
  characterBox(offset: number): Promise<Box | undefined>;
  /** The number that a slider or a spin button stands at. */
  value(): Promise<number | undefined>;
  /** The least and the greatest number that it takes. */
  range(): Promise<{ least: number; most: number } | undefined>;
  /** For a list of suggestions, the field that they are for. */
  controlledBy(): Promise<Element[]>;
  /** The app may not treat this as its user's doing, so real input has to follow. */
  setValue(value: number): Promise<void>;
  /** The option that a combo box or list has chosen. */
  selected(): Promise<Element | undefined>;
  /** The address of a web document. */
  url(): Promise<string | undefined>;

  /** Whether the app agreed to scroll. */
  scrollIntoView(): Promise<boolean>;
  /** Chooses the child at that place. A row of tabs also brings it into view. */
  selectChild(index: number): Promise<void>;
  setCaret(offset: number): Promise<void>;
  /** Gives it the keys, without pressing it. */
  focus(): Promise<void>;
}

/** One look at one window's elements. The searches in `desktop/tree` are built on it. */
export interface Tree {
  readonly progress: Progress;
  readonly window: WindowInfo;
  readonly quirks: Quirks;
  /** The element that stands for the window. */
  readonly frame: Element;
  /** Another window of the app has the same title and place, so this may be that one's tree. */
  readonly hasTwin: boolean;
  /** The elements that stand for all of the app's windows and popups. */
  topLevels(): Promise<Element[]>;
  /** `undefined` for the id of another app's element. */
  byId(id: string): Element | undefined;
  /** What the app last said had got the focus. It may have lost it since. */
  lastFocused(): Element | undefined;
  /** What a grid last said had become its current cell. */
  lastActiveCell(): Element | undefined;
  /** Spares the next search for the focus. */
  rememberFocused(element: Element): void;
  /** The same window at a later moment, or under another deadline. */
  again(progress?: Progress): Tree;
  /** An element of an earlier look, with its answers forgotten. */
  afresh(element: Element, progress?: Progress): Element;
  /** Whether the app still gives every answer that it gave in this look. That is quicker than a new look. */
  unchanged(progress: Progress): Promise<boolean>;
}

export interface FocusChange {
  elementId: string;
  gained: boolean;
  /** A grid has moved its cursor there. The grid need not have the focus. */
  withinGrid?: boolean;
}

export interface Accessibility {
  available(): Promise<boolean>;
  /** Tells the session that an assistive tool is running. Some apps show a tree only if they start after that. */
  enable(): Promise<void>;
  /** The window's tree as it is now, if it shows one. */
  look(progress: Progress, window: WindowInfo): Promise<Tree | undefined>;
  /** Whether the window shows a tree that answers. */
  sees(window: WindowInfo): Promise<boolean>;
  /** Called when the focus moves, a box is ticked or a page has loaded. */
  onChange(listener: (focus?: FocusChange) => void): Unsubscribe;
}
