import { tidy } from '../../../text/compare.ts';
import type { Element } from '../../ports/accessibility.ts';
import type { ToolkitQuirks } from './toolkit.ts';

/** While a plain container has the focus, it is named after all that it holds, such as every option of its open list. */
async function wordsWithoutFocus(element: Element): Promise<string | undefined> {
  if ((await element.role()) !== 'section' || !(await element.name())) return undefined;
  const [{ focused, editable }, attributes] = await Promise.all([element.states(), element.attributes()]);
  if (!focused || attributes['name-from'] !== 'contents') return undefined;
  return editable ? '' : tidy((await element.text()) ?? '');
}

/** Chromium and Electron. */
export const chromium: ToolkitQuirks = {
  appliesTo: ({ toolkit }) => toolkit.includes('chrom'),
  quirks: { hitTestTakesScreenPixels: true, leavesOutLabels: true, correctWords: wordsWithoutFocus },
};
