import type { ToolkitQuirks } from './toolkit.ts';

export const libreOffice: ToolkitQuirks = {
  appliesTo: ({ windowClass }) => /libreoffice|soffice/i.test(windowClass),
  quirks: {
    frameHitTestIsWrong: true,

    // It places what it draws itself as if its window had no menu bar. GTK's widgets, which lie in a filler, are right.
    async boxDrop(element, { box }, reportedBox) {
      const line = [element, ...(await element.ancestors())];
      const roles = await Promise.all(line.map((it) => it.role()));
      const rootPane = roles.includes('filler') ? undefined : line[roles.indexOf('root pane')];
      const pane = rootPane && (await reportedBox(rootPane));
      return pane?.y === box.y ? Math.max(0, box.height - pane.height) : 0;
    },
  },
};
