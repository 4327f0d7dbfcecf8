import type { Box } from '@reprise/schema';
import type { States } from '../tree/roles.ts';
import type { Element } from './accessibility.ts';
import type { WindowInfo } from './display.ts';

/**
 * The ways in which a toolkit's tree departs from the usual. Code asks for the trait, never for the toolkit's name.
 * A toolkit sets its traits in a file of `desktop/atspi/quirks`.
 */
export interface Quirks {
  /** It gives boxes relative to the window, and not to the screen. */
  boxesAreInWindow?: boolean;
  /** On Wayland it draws a title bar and border, and leaves them out of its boxes. */
  leavesOutDecoration?: boolean;
  /** Where boxes are relative to a window, those of a menu's items are relative to that menu's popup. */
  menuItemsCountFromMenu?: boolean;
  /** A control's box leaves out up to this much padding on a side, although a press there reaches it. */
  unreportedPadding?: number;
  /** A window gives no box of its own, and its first child fills it. */
  frameHasNoBox?: boolean;
  /** An open drop-down list may be a part of the window, and no popup. */
  drawsListsInWindow?: boolean;
  /** How far below its reported box an element really lies. `reportedBox` reads a box without this correction. */
  boxDrop?(
    element: Element,
    window: WindowInfo,
    reportedBox: (of: Element) => Promise<Box | undefined>,
  ): Promise<number>;
  correctName?(name: string): string;
  /** The words of an element whose name does not give them; `undefined` leaves them to the usual rules. */
  correctWords?(element: Element): Promise<string | undefined>;
  correctStates?(states: States): States;

  /** It is a web engine: its windows hold elements with the role `document web`. */
  showsWebPages?: boolean;
  /** The label of a tick box or radio button is missing from its tree, with its words. */
  leavesOutLabels?: boolean;
  /** Its tables have rows and cells as plain children, so none is a grid. */
  tablesHaveChildren?: boolean;
  /** A list may have fetched only its first rows, and fetches more when it is scrolled to its very end. */
  listsFetchRows?: boolean;
  /** The box of a table takes in its scroll bars, which the tree does not show. */
  tablesHoldScrollBars?: boolean;
  /** A table with no rows does not give the header of a column, but still has its headers as children. */
  emptyTablesOnlyListHeaders?: boolean;
  /** The items of a list count as this, unasked: asking one that has just left its list ends the app. */
  roleOfListItems?: string;
  /** Every element's parent is the one that lists it as a child, which saves asking for it. */
  parentsMatchChildren?: boolean;
  /** Menu items have no children that matter, and those of a closed menu claim to be showing. */
  closedMenusClaimShowing?: boolean;
  /** A page of a stack that is not on show claims to be visible, and only its lack of a box tells. */
  hiddenPagesClaimVisible?: boolean;
  /** A tab's children are its caption, and not its page. */
  tabsHoldTheirCaption?: boolean;
  /** A tab's box is only that of its caption. */
  tabsReportTheirCaption?: boolean;
  /** The place of a closed drop-down list belongs to the menu inside it. */
  closedListIsMenu?: boolean;
  /** Once a drop-down list has scrolled, its options are still reported where they first were. */
  scrolledOptionsKeepTheirBoxes?: boolean;
  /** A field never says that it has the focus, because a part of it has. */
  focusGoesToPartOfField?: boolean;
  /** The current item of a list says that it has the focus, even while its list has not. */
  currentItemClaimsFocus?: boolean;
  /** A radio button has the role of a check box. */
  radiosAreCheckBoxes?: boolean;
  /** A switch is a nameless toggle button like one with an icon, and only this name of its action tells. */
  actionOfSwitch?: string;
  /** A button of a dialog becomes the default one when it is pressed, and the former one loses its highlight. */
  pressMovesDefaultButton?: boolean;
  /** A terminal adds a line break to any part of its text that reaches the end of a line. */
  terminalAddsLineBreak?: boolean;
  /** A field that shows bullets has an ordinary role, and gives its text in the clear. */
  tellsHiddenText?: boolean;

  /** A hit test answers for the point before, or with a guess, until the page has replied. */
  hitTestAnswersLate?: boolean;
  /** After something has moved, its box may be the old one for this long. */
  boxesLagMs?: number;
  /** At a display scale, a hit test takes the point unscaled, although the window's boxes are scaled. */
  hitTestTakesScreenPixels?: boolean;
  /** The hit test of a window and of its layers is wrong, so boxes choose their child. */
  frameHitTestIsWrong?: boolean;
  /** The items of a menu that is drawn inside the window claim the places of their neighbours. */
  misplacesItemsInWindow?: boolean;
  /** Replaces an element's box, in the app's own coordinates. `reported` gives that of any element, uncorrected. */
  correctBox?(element: Element, box: Box, reported: (of: Element) => Promise<Box | undefined>): Promise<Box>;
  /** Replaces the answer of an element's hit test. With `undefined`, the boxes of its children decide. */
  correctHit?(asked: Element, hit: Element): Promise<Element | undefined>;
  /** For this long after they appear, its own dialogs and lists of suggestions ignore input. */
  ignoresEarlyInputMs?: number;
}
