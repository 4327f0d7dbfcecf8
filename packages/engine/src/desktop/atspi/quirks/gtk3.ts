import type { ToolkitQuirks } from './toolkit.ts';

export const gtk3: ToolkitQuirks = {
  appliesTo: ({ toolkit, majorVersion }) => toolkit === 'gtk' && majorVersion < 4,
  quirks: {
    closedMenusClaimShowing: true,
    tabsReportTheirCaption: true,
    menuItemsCountFromMenu: true,
    // It looks through a popover, which is the window's last child.
    frameHitTestIsWrong: true,
    actionOfSwitch: 'toggle',
  },
};
