import { z } from 'zod';
import { LIMITS } from './limits.ts';

export const SecretName = z.string().regex(/^\w[\w.-]{0,63}$/, 'a name has at most 64 letters, digits, _, . and -');

export const Param = z.strictObject({
  default: z.string().max(LIMITS.paramLength).optional().describe('Without it the parameter is required'),
  description: z.string().max(LIMITS.textLength).optional(),
  secret: z.boolean().optional().describe('Never logged, shown or stored in the clear'),
  from: SecretName.optional().describe('The stored secret that gives its value, unless the caller does'),
  file: z.boolean().optional().describe('The caller gives the id of an uploaded file, and the task sees its path'),
  raw: z.boolean().optional().describe("Put as it is, unescaped, at a shell's prompt or into an address"),
});
export type Param = z.infer<typeof Param>;
