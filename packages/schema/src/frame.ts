import { z } from 'zod';
import { Effect, ImageId, Target } from './evidence.ts';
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
  z.object({ type: z.literal('secret') }),
  z.object({ type: z.literal('key'), keys: z.string() }),
  z.object({ type: z.literal('window') }),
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
        'Where no tree described the target: its window or popup without loss, and where that lay on the screen',
      ),
    row: z.array(z.string()).optional().describe("All the words of the target's row or group"),
    rowUnread: z.boolean().optional().describe('The target was gone before its row could be read'),
    drop: z.object({ target: Target, window: FrameWindow.optional() }).optional().describe('Where a drag ended'),
    focus: z
      .object({
        element: Target,
        siblings: z.array(Target),
        chosen: z.string().optional().describe('Its row or option'),
      })
      .optional(),
    effect: Effect.optional().describe('Absent until it is known'),
    screenshots: z
      .object({ full: z.string().optional(), window: z.string().optional() })
      .describe("From just before the event. On disk: file names in the recording's folder. In the API: links"),
  })
  .meta({ id: 'Frame' });
export type Frame = z.infer<typeof Frame>;
