import { z } from 'zod';

/** What Claude was asked for one analysis or run. */
export const Usage = z
  .object({
    calls: z.int(),
    inputTokens: z.int(),
    outputTokens: z.int(),
    costUsd: z.number().nullable().describe('Null if a model has no known price'),
  })
  .meta({ id: 'Usage' });
export type Usage = z.infer<typeof Usage>;
