// The tools that act on a widget from `ui_tree`.
import type { Point } from '@reprise/schema';
import type { Input } from '../desktop/ports/display.ts';
import { patientWheel } from '../desktop/wheel.ts';
import { dialogsOver, popupsOf, windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import { placeOnScreen } from '../locate/atspi/place.ts';
import type { Progress } from '../progress.ts';
import { showsTyped } from '../text/compare.ts';
import type { Arguments } from './catalogue.ts';
import type { AgentContext } from './context.ts';

const PATIENCE_MS = 3000;
const RETRY_MS = 40;
const LAST_KEY_MS = 1000;

/** A point at which a press reaches the widget, once its window is in front and it is scrolled into sight. */
async function reach(progress: Progress, context: AgentContext, input: Input, id: string): Promise<Point> {
  const { windows } = context;
  const patience = progress.within(PATIENCE_MS);
  const wheel = patientWheel(patience, context.desktop, input);
  let earlier: Point | undefined;
  for (let waited = false; ; waited = true) {
    const { tree, element, window } = await context.widgets.find(progress, id);
    const dialog = dialogsOver(windows.all(), window).find((it) => it.modal);
    if (dialog) throw new Failure('unexpected_dialog', `The dialog ${windowName(dialog)} blocks the window of ${id}`);
    const popups = popupsOf(windows.all(), window);
    const placement = await placeOnScreen(tree, element, { target: {}, window, popups, input: wheel });
    const above = placement.kind === 'found' ? windows.at(placement.point) : window;
    const expected = placement.kind === 'found' && placement.inPopup ? popups : [window];
    const covered = !window.visible || !expected.some((it) => it.id === above?.id);
    if (placement.kind === 'found' && !covered) {
      // After scrolling or raising, it must have come to rest.
      if (!waited || (earlier?.x === placement.point.x && earlier.y === placement.point.y)) return placement.point;
      earlier = placement.point;
    }
    if (patience.expired) {
      const why =
        placement.kind !== 'found'
          ? placement.note
          : covered
            ? `${above ? windowName(above) : 'something'} covers it`
            : 'it keeps moving';
      throw new Failure('target_not_ready', `${id} was not clicked: ${why}`);
    }
    if (covered && above?.kind !== 'popup') await input.focus(window.id);
    await patience.sleep(RETRY_MS);
  }
}

export async function clickElement(
  progress: Progress,
  context: AgentContext,
  { id, ...how }: Omit<Arguments<'click_element'>, 'screenshot_after'>,
) {
  const input = await context.input();
  const point = await reach(progress, context, input, id);
  await context.approach(progress, input, point);
  await input.click(progress, point, how);
  return context.view.inView(point);
}

export async function setText(progress: Progress, context: AgentContext, { id, text }: Arguments<'set_text'>) {
  const { tree, element, window } = await context.widgets.find(progress, id);
  const [states, role] = await Promise.all([element.states(), element.role()]);
  if (!states.editable) throw new Failure('wrong_field', `${id} is a ${role} that cannot be edited`);
  if (!states.multiLine && /[\r\n\t]/.test(text)) {
    throw new Failure(
      'invalid_param',
      `${id} has one line, where a newline or a tab would leave it. Send that with key`,
    );
  }
  const now = () => tree.afresh(element, progress);
  const comesTrue = async (probe: () => Promise<boolean>, withinMs = PATIENCE_MS) => {
    for (const patience = progress.within(withinMs); !patience.expired; await patience.sleep(RETRY_MS / 4)) {
      if (await probe()) return true;
    }
    return false;
  };

  const input = await context.input();
  const hasKeys = async () => (await input.focused())?.id === window.id;
  // While a recording runs, the click is what ties the text to its field.
  if (!states.focused || !(await hasKeys()) || (await context.desktop.display.recorded())) {
    await clickElement(progress, context, { id, button: 'left', count: 1, modifiers: [] });
  }
  const focused = async () =>
    (await Promise.all([now(), ...(await now().children())].map((it) => it.states()))).some((it) => it.focused);
  if (!(await comesTrue(async () => (await hasKeys()) && (tree.quirks.focusGoesToPartOfField || focused())))) {
    throw new Failure('wrong_field', `${id} did not take the focus, so nothing was typed`);
  }
  const guard = async () => {
    if (!(await hasKeys()))
      throw new Failure('wrong_window', `${windowName(window)} lost the focus, so the rest was not typed`);
  };
  const to = { window: window.id, guard };
  await input.press(progress, 'ctrl+a', to);
  await (text ? input.type(progress, text, to) : input.press(progress, 'BackSpace', to));

  let value: string | undefined;
  const shows = (fits: (shown: string) => boolean) => async () => {
    value = await now().text();
    return value === undefined || fits(value);
  };
  const arrived = await comesTrue(shows((shown) => (text ? showsTyped(shown, text) : !shown.trim())));
  if (!arrived)
    throw new Failure('no_effect', `The text was typed, but ${id} shows ${JSON.stringify(value?.slice(0, 200))}`);
  // What looks like the field's own spelling may be the text without its last key.
  await comesTrue(
    shows((shown) => shown === text),
    LAST_KEY_MS,
  );
  return {
    verified: value !== undefined,
    ...(value !== undefined && value !== text && { shows: value.slice(0, 200) }),
  };
}
