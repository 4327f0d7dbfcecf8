import { z } from 'zod';

export const Screenshot = z.object({
  mimeType: z.literal('image/jpeg'),
  width: z.int(),
  height: z.int(),
  data: z.string().describe('Base64'),
});
export type Screenshot = z.infer<typeof Screenshot>;

export const ToolAnswer = z
  .object({
    result: z.record(z.string(), z.unknown()),
    text: z.string().optional().describe('The lines of `ui_tree`'),
    screenshot: Screenshot.optional(),
  })
  .meta({ id: 'ToolAnswer' });
export type ToolAnswer = z.infer<typeof ToolAnswer>;

export const ToolInfo = z
  .object({ name: z.string(), description: z.string(), inputSchema: z.record(z.string(), z.unknown()) })
  .meta({ id: 'ToolInfo' });
export type ToolInfo = z.infer<typeof ToolInfo>;
