// What each desktop tool does.
import type { ToolAnswer } from '@reprise/schema';
import type { Input, TypeOptions } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { isManaged } from '../replay/windows.ts';
import type { Arguments, ToolName } from './catalogue.ts';
import { clickElement, setText } from './elements.ts';
import type { Workbench } from './workbench.ts';

export type Tool<Name extends ToolName> = (
  progress: Progress,
  bench: Workbench,
  args: Arguments<Name>,
) => Promise<ToolAnswer>;

const FOR_APPS = ['DISPLAY', 'XAUTHORITY', 'DBUS_SESSION_BUS_ADDRESS'];

export async function wholeScreenshot({ hands, view, windows }: Workbench) {
  await hands.landMarker();
  await windows.sync();
  return view.screenshot();
}

const mouseButton =
  (down: boolean): Tool<'mouse_down'> & Tool<'mouse_up'> =>
  async (progress, bench, { button, ...at }) => {
    const point = await bench.aim(progress, await bench.input(), at);
    await bench.hands.button(button, down);
    return { result: bench.view.inView(point) };
  };

async function sendKeys(
  bench: Workbench,
  expected: string | undefined,
  send: (input: Input, to: TypeOptions) => Promise<void>,
) {
  const input = await bench.input();
  const to = await bench.recipient(input, expected);
  const sentTo = bench.windows.get(to.window)?.title ?? null;
  await send(input, to);
  return { result: { sent_to: sentTo } };
}

export const TOOLS: { [Name in ToolName]: Tool<Name> } = {
  async screen_info(_, { desktop, view, hands, windows }) {
    const { display, env, accessibility } = desktop;
    await windows.sync();
    const { width, height } = display.screen.box();
    const own = await hands.own();
    return {
      result: {
        ...view.size,
        screen: { width, height },
        monitors: (await display.screen.monitors()).map((box) => view.boxInView(box)),
        virtual_pointer: own ? { active: true } : { active: false, reason: hands.sharedBecause },
        accessibility: await accessibility.available(),
        locked: (await display.screen.lockedBy()) ?? false,
        recording: await display.recorded(),
        env: Object.fromEntries(FOR_APPS.map((name) => [name, env[name]])),
      },
    };
  },

  async screenshot(_, bench, { region }) {
    if (!region) return { screenshot: await wholeScreenshot(bench), result: bench.view.size };
    const shown = bench.view.clip(region);
    return { screenshot: await bench.view.magnify(shown), result: { region: shown } };
  },

  async wait(progress, bench, { ms }) {
    await progress.sleep(ms);
    return { result: bench.view.size, screenshot: await wholeScreenshot(bench) };
  },

  async list_windows(_, bench) {
    const focused = await bench.focused();
    const open = bench.windows.all().filter(isManaged);
    return { result: { windows: open.map((it) => ({ ...bench.view.describe(it), active: it.id === focused?.id })) } };
  },

  async active_window(_, bench, { activate }) {
    if (activate !== undefined) await (await bench.input()).focus((await bench.window(activate)).id);
    const window = await bench.focused();
    return { result: { window: window ? bench.view.describe(window) : null } };
  },

  async cursor_position(_, { hands, view }) {
    return { result: view.inView(await (await hands.input()).position()) };
  },

  async ui_tree(progress, bench, { window: wanted, query }) {
    const window = await (wanted === undefined ? bench.focused() : bench.window(wanted));
    if (!window) throw new Failure('wrong_window', 'No window gets your keys. Name one in `window`');
    const lines = await bench.widgets.list(progress, window, query);
    return { result: { window: bench.view.describe(window) }, text: lines.join('\n') || '(No widget fits.)' };
  },

  click_element: async (progress, bench, args) => ({ result: await clickElement(progress, bench, args) }),
  set_text: async (progress, bench, args) => ({ result: await setText(progress, bench, args) }),

  async click(progress, bench, { x, y, ...how }) {
    const input = await bench.input();
    const point = await bench.aim(progress, input, { x, y });
    await input.click(progress, point, how);
    return { result: bench.view.inView(point) };
  },

  mouse_move: async (progress, bench, at) => ({
    result: bench.view.inView(await bench.aim(progress, await bench.input(), at)),
  }),
  mouse_down: mouseButton(true),
  mouse_up: mouseButton(false),

  async drag(progress, bench, { x, y, to_x, to_y, ...how }) {
    const to = bench.view.onScreen({ x: to_x, y: to_y });
    const input = await bench.input();
    await input.drag(progress, await bench.aim(progress, input, { x, y }), to, how);
    return { result: bench.view.inView(to) };
  },

  async scroll(progress, bench, { direction, amount, modifiers, ...at }) {
    const input = await bench.input();
    const point = await bench.aim(progress, input, at);
    await input.scroll(point, direction, amount, modifiers);
    return { result: bench.view.inView(point) };
  },

  type_text: (progress, bench, { text, expect_window }) =>
    sendKeys(bench, expect_window, (input, to) => input.type(progress, text, to)),
  key: (progress, bench, { keys, count, expect_window }) =>
    sendKeys(bench, expect_window, (input, to) => input.press(progress, keys, { ...to, count })),
  hold_key: (progress, bench, { keys, ms, expect_window }) =>
    sendKeys(bench, expect_window, (input, to) => input.press(progress, keys, { ...to, holdMs: ms })),
};
