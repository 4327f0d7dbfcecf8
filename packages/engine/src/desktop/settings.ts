// The settings of input, of OCR and of agents.
import { existsSync } from 'node:fs';
import { z } from 'zod';

const Switch = z.stringbool({ error: 'it is on or off' }).default(true);

export const DesktopSettings = z.object({
  REPRISE_IBUS_BYPASS: Switch,
  REPRISE_IBUS_ENGINE: z.string().trim().default('xkb:us::eng'),
  REPRISE_OCR_LANGUAGES: z.string().optional(),
  REPRISE_AGENT_POINTER: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['own', 'shared']))
    .default('own'),
  REPRISE_AGENT_SCREENSHOT_EDGE: z.coerce.number().int().min(200).max(8000).default(1280),
  REPRISE_MARKER: Switch,
  REPRISE_MARKER_GLIDE: Switch,
  REPRISE_MARKER_COLOR: z
    .string()
    .regex(/^#?([0-9a-f]{3}){1,2}$/i, 'a colour looks like #7c4dff')
    .optional(),
  REPRISE_MARKER_SCALE: z.coerce.number().min(0.5).max(4).default(1),
  REPRISE_MARKER_LABEL: z.string().trim().max(40).optional(),
  REPRISE_MARKER_ICON: z.string().refine(existsSync, 'there is no such file').optional(),
  REPRISE_MARKER_ICON_SIZE: z.coerce.number().int().min(8).max(128).default(32),
  REPRISE_MARKER_HOTSPOT: z
    .string()
    .regex(/^\s*\d{1,3}\s*,\s*\d{1,3}\s*$/, 'a hotspot looks like 4,2')
    .transform((text) => text.split(',').map(Number))
    .default([0, 0]),
});
export type DesktopSettings = z.infer<typeof DesktopSettings>;

/** Just these settings, as they were written. */
export const desktopVariables = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(env).filter(([name, value]) => value && Object.hasOwn(DesktopSettings.shape, name)),
  );

export function readDesktopSettings(env: NodeJS.ProcessEnv): DesktopSettings {
  const { data, error } = DesktopSettings.safeParse(desktopVariables(env));
  if (error) throw new Error(error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('\n'));
  return data;
}
