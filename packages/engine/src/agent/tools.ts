// What each desktop tool does.

import type { ToolAnswer } from '@reprise/schema';
import type { Input, TypeOptions } from '../desktop/ports/display.ts';
import { isManaged } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { Arguments, ToolName } from './catalogue.ts';
import type { AgentContext } from './context.ts';
import { clickElement, setText } from './elements.ts';
import { startApp } from './start-app.ts';

export type Tool<Name extends ToolName> = (
  progress: Progress,
  context: AgentContext,
  args: Arguments<Name>,
) => Promise<ToolAnswer>;

const FOR_APPS = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'DBUS_SESSION_BUS_ADDRESS'];

export async function wholeScreenshot({ agentInput, view, windows }: AgentContext) {
  await agentInput.landMarker();
  await windows.sync();
  return view.screenshot();
}

const mouseButton =
  (down: boolean): Tool<'mouse_down'> & Tool<'mouse_up'> =>
  async (progress, context, { button, ...at }) => {
    const point = await context.aim(progress, await context.input(), at);
    await context.agentInput.button(button, down);
    return { result: context.view.inView(point) };
  };

async function sendKeys(
  context: AgentContext,
  expected: string | undefined,
  send: (input: Input, to: TypeOptions) => Promise<void>,
) {
  const input = await context.input();
  const to = await context.recipient(input, expected);
  const sentTo = context.windows.get(to.window)?.title ?? null;
  await send(input, to);
  return { result: { sent_to: sentTo } };
}

export const TOOLS: { [Name in ToolName]: Tool<Name> } = {
  async screen_info(_, { desktop, view, agentInput, windows }) {
    const { display, env, accessibility } = desktop;
    await windows.sync();
    const { width, height } = display.screen.box();
    const [own, locker] = await Promise.all([agentInput.own(), display.screen.lockedBy()]);
    return {
      result: {
        ...view.size,
        screen: { width, height },
        monitors: (await display.screen.monitors()).map((box) => view.boxInView(box)),
        virtual_pointer: own ? { active: true } : { active: false, reason: agentInput.sharedBecause },
        accessibility: await accessibility.available(),
        locked: locker.kind === 'present' ? locker.value : locker.kind === 'unknown' && `perhaps: ${locker.reason}`,
        recording: await display.recorded(),
        env: Object.fromEntries(FOR_APPS.map((name) => [name, env[name]])),
      },
    };
  },

  async screenshot(_, context, { region }) {
    if (!region) return { screenshot: await wholeScreenshot(context), result: context.view.size };
    const shown = context.view.clip(region);
    return { screenshot: await context.view.magnify(shown), result: { region: shown } };
  },

  async wait(progress, context, { ms }) {
    await progress.sleep(ms);
    return { result: context.view.size, screenshot: await wholeScreenshot(context) };
  },

  async list_windows(_, context) {
    const focused = await context.focused();
    const open = context.windows.all().filter(isManaged);
    return { result: { windows: open.map((it) => ({ ...context.view.describe(it), active: it.id === focused?.id })) } };
  },

  async active_window(_, context, { activate }) {
    if (activate !== undefined) await (await context.input()).focus((await context.window(activate)).id);
    const window = await context.focused();
    return { result: { window: window ? context.view.describe(window) : null } };
  },

  start_app: async (progress, context, args) => ({
    result: { window: context.view.describe(await startApp(progress, context, args)) },
  }),

  async cursor_position(_, { agentInput, view }) {
    return { result: view.inView(await (await agentInput.input()).position()) };
  },

  async ui_tree(progress, context, { window: wanted, query }) {
    const window = await (wanted === undefined ? context.focused() : context.window(wanted));
    if (!window) throw new Failure('wrong_window', 'No window gets your keys. Name one in `window`');
    const lines = await context.widgets.list(progress, window, query);
    return { result: { window: context.view.describe(window) }, text: lines.join('\n') || '(No widget fits.)' };
  },

  click_element: async (progress, context, args) => ({ result: await clickElement(progress, context, args) }),
  set_text: async (progress, context, args) => ({ result: await setText(progress, context, args) }),

  async click(progress, context, { x, y, ...how }) {
    const input = await context.input();
    const point = await context.aim(progress, input, { x, y });
    await input.click(progress, point, how);
    return { result: context.view.inView(point) };
  },

  mouse_move: async (progress, context, at) => ({
    result: context.view.inView(await context.aim(progress, await context.input(), at)),
  }),
  mouse_down: mouseButton(true),
  mouse_up: mouseButton(false),

  async drag(progress, context, { x, y, to_x, to_y, ...how }) {
    const to = context.view.onScreen({ x: to_x, y: to_y });
    const input = await context.input();
    await input.drag(progress, await context.aim(progress, input, { x, y }), to, how);
    return { result: context.view.inView(to) };
  },

  async scroll(progress, context, { direction, amount, modifiers, ...at }) {
    const input = await context.input();
    const point = await context.aim(progress, input, at);
    await input.scroll(point, direction, amount, modifiers);
    return { result: context.view.inView(point) };
  },

  type_text: (progress, context, { text, expect_window }) =>
    sendKeys(context, expect_window, (input, to) => input.type(progress, text, to)),
  key: (progress, context, { keys, count, expect_window }) =>
    sendKeys(context, expect_window, (input, to) => input.press(progress, keys, { ...to, count })),
  hold_key: (progress, context, { keys, ms, expect_window }) =>
    sendKeys(context, expect_window, (input, to) => input.press(progress, keys, { ...to, holdMs: ms })),
};
