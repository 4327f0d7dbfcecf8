import type { Point } from '@reprise/schema';
import type { Page } from 'playwright-core';

/** The page that a window shows. */
export interface Tab {
  page: Page;
  /** Where its viewport starts on the screen, and how many screen pixels make a CSS pixel. */
  origin: Point;
  ratio: number;
}
