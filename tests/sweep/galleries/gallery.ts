import type { TestDesktop } from '../../support/desktop.ts';
import type { Drift } from '../drifts.ts';
import type { Eye } from '../eyes/eye.ts';

export interface StartedGallery {
  /** Of the window that holds the controls. */
  title: RegExp;
  /** Called once that window is in its place. */
  eye(window: number): Promise<Eye>;
}

/** One window full of controls. */
export interface Gallery {
  toolkit: string;
  name: string;
  start(desktop: TestDesktop, drift?: Drift): Promise<StartedGallery>;
  /** The words of a tab or button that brings its page to the front. */
  page?: string;
  /** Controls with these words are left alone, because they would leave the gallery or the machine. */
  avoid?: RegExp;
  /** It draws menus inside its window, and Escape closes them without closing the window. */
  drawsPopups?: boolean;
}
