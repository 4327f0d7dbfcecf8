// The desktop tools as their callers see them. It loads nothing that touches a desktop.
import { Button, Direction, LIMITS, Modifier } from '@reprise/schema';
import { z } from 'zod';
import { chordFault } from '../desktop/keyboard/chord.ts';
import { Failure } from '../failure.ts';

export interface ToolSpec {
  description: string;
  input: z.ZodObject;
  /** It changes nothing. */
  looksOnly?: boolean;
}

export const LONGEST_CALL_MS = 120_000;
const LONGEST_WAIT_MS = 60_000;

const X = z.number().min(0).describe("From the left, in the screenshot's pixels");
const Y = z.number().min(0).describe("From the top, in the screenshot's pixels");
const here = { x: X.optional(), y: Y.optional() };
const button = Button.default('left');
const modifiers = z.array(Modifier).max(4).default([]).describe('Held meanwhile');
const count = z.int().min(1).max(3).default(1).describe('2 for a double click, 3 for a triple one');
const id = z.string().min(1).max(40).describe('From ui_tree');
const text = z.string().max(LIMITS.textLength);
const Window = z.union([z.int(), z.string().min(1).max(LIMITS.nameLength)]);
const keys = z
  .string()
  .max(LIMITS.nameLength)
  .superRefine((chord, context) => {
    const message = chordFault(chord);
    if (message) context.addIssue({ code: 'custom', message });
  })
  .describe('One chord, such as Return, ctrl+s or alt+F4');
const expect_window = z
  .string()
  .min(1)
  .max(LIMITS.nameLength)
  .optional()
  .describe('Part of the title or class of the window that must get the keys. Any other aborts the call');

const look = <Shape extends z.ZodRawShape>(description: string, shape: Shape) => ({
  description,
  input: z.strictObject(shape),
  looksOnly: true,
});

const action = <Shape extends z.ZodRawShape>(description: string, shape: Shape) => ({
  description,
  input: z.strictObject({
    ...shape,
    screenshot_after: z.boolean().default(false).describe('End with a screenshot, once the screen is still'),
  }),
});

export const DESKTOP_TOOLS = {
  screen_info: look(
    'The size of screenshots and monitors, whether you have a pointer of your own, and the variables for starting an app on this desktop.',
    {},
  ),
  screenshot: look('A picture of the screen, with a marker where you point. All points are in its pixels.', {
    region: z
      .strictObject({ x: X, y: Y, width: z.number().min(1), height: z.number().min(1) })
      .optional()
      .describe('Magnify this part. Points stay those of the whole screenshot'),
  }),
  wait: look('Waits, then takes a screenshot.', { ms: z.int().min(0).max(LONGEST_WAIT_MS).default(1000) }),
  list_windows: look('The open windows, the topmost first.', {}),
  active_window: action('The window that gets your keys.', {
    activate: Window.optional().describe('First bring this window to the front: its id, or part of its title or class'),
  }),
  start_app: action('Starts an app so that ui_tree can read it, and waits for its window, which then gets your keys.', {
    app: z.string().min(1).max(4096).describe('A command name or path, with no arguments'),
    args: z.array(text).max(100).optional(),
    open: text.min(1).optional().describe('The page, file or folder to open'),
  }),
  cursor_position: look('Where your pointer is.', {}),
  ui_tree: look(
    'One line for each widget on show in a window: id, role, name, centre, value and state. Cheaper and more exact than a screenshot.',
    {
      window: Window.optional().describe(
        'Its id, or part of its title or class. By default, the one that gets your keys',
      ),
      query: z
        .string()
        .max(LIMITS.nameLength)
        .optional()
        .describe('Only lines that hold this text; also finds what is scrolled out of sight'),
    },
  ),
  click_element: action(
    'Clicks a widget from ui_tree, wherever it is now. It fails if the widget has gone or changed.',
    { id, button, count, modifiers },
  ),
  set_text: action('Replaces the text of a field from ui_tree, and reads it back.', { id, text }),
  click: action('Clicks at a point, or where your pointer is. The window there gets your keys from then on.', {
    ...here,
    button,
    count,
    modifiers,
  }),
  mouse_move: action('Moves your pointer.', { x: X, y: Y }),
  mouse_down: action('Presses a button and holds it, until mouse_up or for 30 s.', { ...here, button }),
  mouse_up: action('Releases a button.', { ...here, button }),
  drag: action('Drags from one point to another.', { x: X, y: Y, to_x: X, to_y: Y, button, modifiers }),
  scroll: action('Turns the wheel at a point, or where your pointer is.', {
    ...here,
    direction: Direction,
    amount: z.int().min(1).max(100).default(3).describe('Notches'),
    modifiers,
  }),
  type_text: action('Types text in any script. A newline presses Return.', { text: text.min(1), expect_window }),
  key: action('Presses a key or a chord.', { keys, count: z.int().min(1).max(100).default(1), expect_window }),
  hold_key: action('Holds a key or a chord for a while.', {
    keys,
    ms: z.int().min(1).max(LONGEST_WAIT_MS),
    expect_window,
  }),
} satisfies Record<string, ToolSpec>;

export type ToolName = keyof typeof DESKTOP_TOOLS;
export type Arguments<Name extends ToolName> = z.infer<(typeof DESKTOP_TOOLS)[Name]['input']>;

export function parseArguments<Input extends z.ZodObject>(input: Input, given: unknown): z.infer<Input> {
  const { data, error } = input.safeParse(given ?? {});
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  throw new Failure('invalid_param', faults.join('; '));
}
