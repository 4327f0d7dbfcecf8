import type { Element } from '../../ports/accessibility.ts';
import { MENU_ITEMS, TOPS } from '../../tree/roles.ts';
import type { ToolkitQuirks } from './toolkit.ts';

const DEEPEST_LABEL = 4;

async function firstLabelIn(element: Element, depth = 0): Promise<string> {
  if ((await element.role()) === 'label') return element.name();
  const children = depth < DEEPEST_LABEL ? await element.children() : [];
  return (await Promise.all(children.map((child) => firstLabelIn(child, depth + 1)))).find(Boolean) ?? '';
}

/** A button may be named after its label twice, first with the mark of its access key: "_Open Open". */
function withoutEcho(name: string): string {
  const shown = name.slice(name.length / 2 + 1);
  return name.includes('_') && name.replace('_', '') === `${shown} ${shown}` ? shown : name;
}

export const gtk4: ToolkitQuirks = {
  appliesTo: ({ toolkit, majorVersion }) => toolkit === 'gtk' && majorVersion >= 4,
  quirks: {
    boxesAreInWindow: true,
    unreportedPadding: 18,
    hiddenPagesClaimVisible: true,
    tabsHoldTheirCaption: true,
    focusGoesToPartOfField: true,
    tellsHiddenText: true,
    radiosAreCheckBoxes: true,

    // A widget without a name is named after its class.
    correctName: (name) => (/^(Gtk|Adw)[A-Z]\w+$/.test(name) ? '' : withoutEcho(name)),

    // Only a window says that it is showing.
    correctStates: (states) => ({ ...states, showing: states.visible }),

    // Every tab of a notebook is named "Tab", and a list's rows and some buttons have no name, so their words are in a label inside.
    async correctWords(element) {
      const [name, role] = await Promise.all([element.name(), element.role()]);
      // GTK 4.18 leaves the items of a popover menu nameless, and keeps their labels out of the tree.
      if (MENU_ITEMS.has(role) && !name) return (await (await element.labelledBy())[0]?.text()) || undefined;
      return role === 'page tab' || (['list item', 'push button'].includes(role) && !name)
        ? (await firstLabelIn(element)) || name || undefined
        : undefined;
    },
  },
};

/** Seen in GTK 4.18, and not in 4.8. */
export const laterGtk4: ToolkitQuirks = {
  appliesTo: (app) => gtk4.appliesTo(app) && app.minorVersion > 8,
  quirks: {
    async correctHit(asked, hit) {
      // Below the window, a hit test subtracts the element's own place twice, and so answers with a neighbour.
      if (!TOPS.has(await asked.role())) return undefined;
      // It also answers with parts that the tree leaves out, such as the text inside a field.
      for (const element of [hit, ...(await hit.ancestors())]) if ((await element.role()) !== 'invalid') return element;
      return undefined;
    },
  },
};
