import type { ToolkitQuirks } from './toolkit.ts';

export const qt: ToolkitQuirks = {
  appliesTo: ({ toolkit }) => toolkit === 'qt',
  quirks: { listsFetchRows: true, leavesOutDecoration: true },
};
