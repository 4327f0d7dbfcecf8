import { z } from 'zod';

export const DesktopInfo = z
  .object({
    name: z.string(),
    pools: z.array(z.string()),
    status: z
      .enum(['idle', 'running', 'recording', 'busy', 'down', 'offline'])
      .describe('`down`: its daemon has no screen to work on. `offline`: its daemon is silent'),
    detail: z.string().optional().describe('The task that it runs, what keeps it busy, or why it is down'),
    runId: z.string().optional(),
    recordingId: z.string().optional(),
    self: z.boolean().describe("It is this daemon's own"),
    seenAt: z.iso.datetime(),
  })
  .meta({ id: 'Desktop' });
export type DesktopInfo = z.infer<typeof DesktopInfo>;
