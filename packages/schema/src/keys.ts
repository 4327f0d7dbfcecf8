import { z } from 'zod';

export const Modifier = z.enum(['ctrl', 'alt', 'shift', 'super']);
export type Modifier = z.infer<typeof Modifier>;

export const Button = z.enum(['left', 'middle', 'right', 'back', 'forward']);
export type Button = z.infer<typeof Button>;

export const Direction = z.enum(['up', 'down', 'left', 'right']);
export type Direction = z.infer<typeof Direction>;
