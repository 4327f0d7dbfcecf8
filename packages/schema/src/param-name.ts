import { z } from 'zod';
import { PARAM_NAME } from './template.ts';

export const ParamName = z
  .string()
  .max(64)
  .regex(new RegExp(`^${PARAM_NAME}$`, 'u'), 'a name has letters, digits, _ and -, and starts with a letter');
