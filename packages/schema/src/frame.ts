import { z } from 'zod';
import { Caret, Effect, ImageId, Target } from './evidence.ts';
import { Box, Point } from './geometry.ts';
import { Button, Direction, Modifier } from './keys.ts';

const pointer = { point: Point, modifiers: z.array(Modifier) };

/** Points are relative to the frame's window. */
export const FrameEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('click'), ...pointer, button: Button, count: z.int() }),
  z.object({ type: z.literal('drag'), ...pointer, button: Button, to: Point }),
  z.object({ type: z.literal('scroll'), ...pointer, direction: Direction, amount: z.int() }),
  z.object({ type: z.literal('hover'), ...pointer }),
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({
    type: z.literal('secret'),
    unsure: z.boolean().optional().describe('It could not be told whether the typing was hidden'),
  }),
  z.object({ type: z.literal('key'), keys: z.string() }),
  z.object({ type: z.literal('window') }),
  z.object({
    type: z.literal('mark'),
    ...pointer,
    kind: z.enum(['expect', 'read', 'point']),
    as: z.string().optional(),
    value: z.string().optional().describe('What the marked element showed'),
    checked: z.boolean().optional(),
  }),
  z.object({ type: z.literal('shown'), text: z.string().describe('The window is expected to show this') }),
]);
export type FrameEvent = z.infer<typeof FrameEvent>;

export const FrameWindow = z.object({
  id: z.int(),
  title: z.string(),
  class: z.string(),
  kind: z.enum(['normal', 'dialog', 'desktop', 'dock']),
  command: z.array(z.string()),
  cwd: z.string().optional(),
  url: z.string().optional(),
  document: z.string().optional(),
  parent: z.int().optional().describe('The window that a dialog belongs to'),
  box: Box,
  accessible: z.boolean(),
  controller: z.boolean().optional().describe('The terminal in which `reprise record` runs, or the dashboard'),
});
export type FrameWindow = z.infer<typeof FrameWindow>;

/** With what the analysis needs to work out a step's `effect` and `target`. */
export const FrameEffect = Effect.extend({
  disabled: z.boolean().optional().describe('The target was disabled before the press and after it'),
  heldLength: z.int().optional().describe('How many letters and digits the field held after the typing'),
  completion: z.string().optional().describe('What the app added to the typed text by itself'),
  caret: Caret.optional(),
  renamed: z
    .boolean()
    .optional()
    .describe('The field of `fills` has another name now, and cannot be found to be read back'),
  openedByApp: z.boolean().optional().describe("The window of `opened` is a dialog of the step's own window or app"),
  takesTyping: z.boolean().optional().describe('The field of `fills` can be typed into'),
});
export type FrameEffect = z.infer<typeof FrameEffect>;

export const Frame = z
  .object({
    index: z.int().describe('From 1'),
    at: z.iso.datetime(),
    event: FrameEvent,
    window: FrameWindow.optional(),
    target: Target.optional().describe('What was under the pointer just before the press'),
    popup: Box.optional().describe('The open menu or list under the pointer, on the screen'),
    surface: z
      .object({ box: Box, image: ImageId, imageBeforeHover: ImageId.optional() })
      .optional()
      .describe(
        'Where no tree described the target in time: its window or popup without loss, and where that lay on the screen',
      ),
    row: z.array(z.string()).optional().describe("All the words of the target's row or group"),
    shared: z.array(z.string()).optional().describe('Those of them that the rows of all its twins had too'),
    heading: z.string().optional().describe('The heading over a button that had no twin'),
    rowUnread: z.boolean().optional().describe('The target was gone before its row could be read'),
    readLate: z.boolean().optional().describe('The tree answered after the press, so it may have shown the result'),
    unproved: z.boolean().optional().describe('Nothing was found that tells the target from its twins'),
    drop: z.object({ target: Target, window: FrameWindow.optional() }).optional().describe('Where a drag ended'),
    focus: z
      .object({
        element: Target,
        siblings: z.array(Target),
        empty: z.boolean().optional().describe('It is a one-line field that held nothing'),
        chosen: z.string().optional().describe('Its row or option'),
      })
      .optional(),
    effect: FrameEffect.optional().describe('Absent until it is known'),
    screenshots: z
      .object({ full: z.string().optional(), window: z.string().optional() })
      .describe("From just before the event. On disk: file names in the recording's folder. In the API: links"),
  })
  .meta({ id: 'Frame' });
export type Frame = z.infer<typeof Frame>;
