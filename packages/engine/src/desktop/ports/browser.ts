// Web pages as their DOM shows them, in a browser that has a debugging port.

import type { Box, ElementState, Point, Target } from '@reprise/schema';
import type { Progress } from '../../progress.ts';
import type { WindowInfo } from './display.ts';

/** What is true of a page's element now. Positions are screen pixels. */
export interface PageElementFacts {
  box: Box;
  point: Point;
  /** What would get a press at the point instead. */
  obstacle?: string;
  /** The page keeps it, but does not display it. To a person and to the accessibility tree it is gone. */
  hidden: boolean;
  /** The real pointer is over it. */
  hovered: boolean;
  state: ElementState;
  text?: string;
}

export interface InspectRequest {
  /** Where it would be pressed, as fractions of its box. */
  press: Point;
  /** Scrolls it to the middle first. */
  reveal?: boolean;
  /** Gives it the focus first. */
  focus?: boolean;
}

export interface PageElement {
  /** `undefined` once the page has removed it. */
  inspect(request: InspectRequest): Promise<PageElementFacts | undefined>;
}

/** An element's words, and those of its row or group. */
export interface PageCandidate {
  name: string;
  near: string;
}

export interface PageMatches {
  /** Those that fit all of the target's evidence. */
  fitting: PageElement[];
  /** Those that have its name, unless exactly one fits. */
  twins: PageCandidate[];
}

export interface Page {
  find(target: Target): Promise<PageMatches>;
  /** What the page has of the target's kind. */
  othersLike(target: Target): Promise<PageCandidate[]>;
}

export interface Browser {
  /** Whether a DOM can say if this target is there. */
  canJudge(target: Target): boolean;
  /** The page that a window shows, or why it cannot be had. */
  pageOf(progress: Progress, window: WindowInfo): Promise<Page | string>;
}
