import type { ToolkitQuirks } from './toolkit.ts';

/** Chromium, Electron and Firefox. */
export const webEngine: ToolkitQuirks = {
  appliesTo: ({ toolkit }) => /chrom|gecko/.test(toolkit),
  quirks: {
    showsWebPages: true,
    tablesHaveChildren: true,
    parentsMatchChildren: true,
    tabsHoldTheirCaption: true,
    closedListIsMenu: true,
    scrolledOptionsKeepTheirBoxes: true,
    hitTestAnswersLate: true,
    boxesLagMs: 600,
    // Browsers do this so that a page cannot trick a person into a click. Their own limit is half a second.
    ignoresEarlyInputMs: 600,
  },
};
