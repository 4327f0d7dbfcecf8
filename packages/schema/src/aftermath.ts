// What a recording keeps of the results of the person's inputs, beside its frames.
import { z } from 'zod';
import { Alarm, ImageId } from './evidence.ts';
import { Box } from './geometry.ts';

export const ShownLine = z.object({
  text: z.string(),
  /** `announcement` is text that the app gives as news, such as an alert. `data` is a row of a list or a status bar, and `cell` is in a page's table. */
  kind: z.enum(['announcement', 'heading', 'data', 'cell', 'plain']),
});
export type ShownLine = z.infer<typeof ShownLine>;

/** How a window differs from the time before that it was read. */
export const ContentChange = z.object({
  at: z.iso.datetime(),
  window: z.int(),
  /** The page's address, each time that it is another. */
  url: z.string().optional(),
  added: z.array(ShownLine),
  /** More lines came than are listed, as on a new page. */
  addedMore: z.boolean().optional(),
  removed: z.array(z.string()),
  alarms: z.array(Alarm),
  /** The pointer had moved since the last input, so this may be a tooltip. */
  afterMove: z.boolean().optional(),
});
export type ContentChange = z.infer<typeof ContentChange>;

/** The active window as the recording ended, if it has no accessibility tree. `of` is its id. */
export const LastPicture = z.object({ at: z.iso.datetime(), of: z.int(), box: Box, image: ImageId });
export type LastPicture = z.infer<typeof LastPicture>;

export const WrittenFile = z.object({ at: z.iso.datetime(), file: z.string(), empty: z.boolean().optional() });
export type WrittenFile = z.infer<typeof WrittenFile>;
