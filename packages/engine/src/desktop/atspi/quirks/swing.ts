import type { ToolkitQuirks } from './toolkit.ts';

/** Java's toolkits, through their bridge to ATK. */
export const swing: ToolkitQuirks = {
  appliesTo: ({ toolkit }) => toolkit.includes('j2se'),
  quirks: {
    frameHasNoBox: true,
    drawsListsInWindow: true,
    frameHitTestIsWrong: true,
    misplacesItemsInWindow: true,
    roleOfListItems: 'label',
  },
};
