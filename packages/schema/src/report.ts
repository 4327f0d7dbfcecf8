import { z } from 'zod';
import { Box } from './geometry.ts';
import type { Run } from './run.ts';

/** What the task knew of a step when a run began. */
export const StepEvidence = z
  .object({
    stepId: z.string(),
    note: z.string().optional(),
    target: z.string().optional().describe('The target, in plain words'),
    image: z.string().optional().describe("A link to the target's picture"),
    screenshot: z.string().optional().describe('A link to the screen as it was recorded, while the recording is kept'),
    box: Box.optional().describe('Where the target is in `screenshot`'),
  })
  .meta({ id: 'StepEvidence' });
export type StepEvidence = z.infer<typeof StepEvidence>;

/** All that an HTML report shows. */
export interface Report {
  runs: { run: Run; name?: string; evidence: StepEvidence[] }[];
  /** Data URLs, by the links that they stand for. A picture that comes again has the first one's link instead. */
  pictures: Record<string, string>;
}
