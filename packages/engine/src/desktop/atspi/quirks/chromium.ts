import type { ToolkitQuirks } from './toolkit.ts';

/** Chromium and Electron. */
export const chromium: ToolkitQuirks = {
  appliesTo: ({ toolkit }) => toolkit.includes('chrom'),
  quirks: { hitTestTakesScreenPixels: true },
};
