import { readClaudeSettings } from '@reprise/engine/claude/settings';
import { readDesktopSettings } from '@reprise/engine/desktop/settings';
import { likeness } from '@reprise/engine/text/compare';
import { type OcrLanguages, ocrLanguagesOf } from '@reprise/engine/vision/languages';
import { LIMITS } from '@reprise/schema';
import { z } from 'zod';
import { DEFAULT_HOST, DEFAULT_PORT, homeOf } from './environment.ts';

const Name = z.string().trim().min(1).max(LIMITS.nameLength);
const Token = z.string().regex(/^[\x21-\x7e]+$/, 'a token has only printable ASCII characters and no spaces');
const Amount = z.coerce.number().min(0);

const listOf = (item: z.ZodType<string, string>) =>
  z
    .string()
    .transform((text) => text.split(',').flatMap((part) => part.trim() || []))
    .pipe(z.array(item))
    .default([]);

const Origin = z
  .url({ protocol: /^https?$/, error: 'an origin looks like https://ops.example.com' })
  .transform((text) => new URL(text).origin);

const Host = z
  .string()
  .refine((text) => !text.includes('/') && URL.canParse(`http://${text}`), 'a host looks like desk.example.com')
  .transform((text) => new URL(`http://${text}`).hostname);

const Variables = z
  .object({
    REPRISE_HOST: z.string().default(DEFAULT_HOST),
    REPRISE_PORT: z.coerce.number().int().min(0).max(65_535).default(DEFAULT_PORT),
    REPRISE_TOKEN: Token.optional(),
    REPRISE_READ_TOKEN: Token.optional(),
    REPRISE_REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'it starts with redis:// or rediss://' }).optional(),
    REPRISE_REDIS_CA: z.string().optional(),
    REPRISE_FLEET_KEY: z.string().optional(),
    REPRISE_ALLOWED_HOSTS: listOf(Host),
    REPRISE_ALLOWED_ORIGINS: listOf(Origin),
    REPRISE_DESKTOP: Name.optional(),
    REPRISE_POOLS: listOf(Name),
    REPRISE_QUEUE_TIMEOUT_S: Amount.positive()
      .max(LIMITS.queueTimeoutMs / 1000)
      .default(3600),
    REPRISE_SCREENSHOT_DAYS: Amount.default(30),
    REPRISE_SCREENSHOT_MB: Amount.default(2048),
    REPRISE_RUN_DAYS: Amount.positive().optional(),
    REPRISE_RECORDING_DAYS: Amount.positive().optional(),
    REPRISE_ISOLATED_RUNS: z.coerce.number().int().min(1).max(64).default(2),
    REPRISE_VNC_PASSWORD_FILE: z.string().optional(),
    REPRISE_VNC_PORT: z.coerce.number().int().min(1).max(65_535).default(5900),
    REPRISE_LOG_LEVEL: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['debug', 'info', 'warn', 'error']))
      .default('info'),
  })
  .refine((it) => !it.REPRISE_READ_TOKEN || it.REPRISE_READ_TOKEN !== it.REPRISE_TOKEN, {
    path: ['REPRISE_READ_TOKEN'],
    error: 'it must differ from REPRISE_TOKEN',
  });

/** The settings that other parts of Reprise read. */
const OTHER_SETTINGS = `HOME URL MCP_LOG OCR_LANGUAGES IBUS_BYPASS IBUS_ENGINE AGENT_POINTER AGENT_SCREENSHOT_EDGE
  CLAUDE CLAUDE_FAST_MODEL CLAUDE_MODEL CLAUDE_PRICES CLAUDE_RUN_USD CLAUDE_TIMEOUT_S
  MARKER MARKER_COLOR MARKER_GLIDE MARKER_HOTSPOT MARKER_ICON MARKER_ICON_SIZE MARKER_LABEL MARKER_SCALE`;

export const KNOWN_SETTINGS = [
  ...Object.keys(Variables.shape),
  ...OTHER_SETTINGS.split(/\s+/).map((it) => `REPRISE_${it}`),
];

/** A warning for each variable that looks like a setting and is none, since a misspelt one would silently do nothing. */
export function unknownSettings(env: NodeJS.ProcessEnv): string[] {
  const unknown = Object.keys(env).filter((name) => /^REPRISE_(?!PARAM_)/.test(name) && !KNOWN_SETTINGS.includes(name));
  return unknown.map((name) => {
    const [nearest] = KNOWN_SETTINGS.toSorted((a, b) => likeness(b, name) - likeness(a, name));
    return `${name} is no setting of Reprise, and does nothing. The nearest is ${nearest}`;
  });
}

export type Settings = z.infer<typeof Variables> & {
  home: string;
  claude: ReturnType<typeof readClaudeSettings>;
  ocrLanguages: OcrLanguages | undefined;
  /** All variables, for the parts that read their own. */
  env: NodeJS.ProcessEnv;
};

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const { data, error } = Variables.safeParse(env);
  if (error) throw new Error(error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('\n'));
  // Only the worker uses these, but a wrong one should stop the daemon at its start.
  readDesktopSettings(env);
  return { ...data, home: homeOf(env), claude: readClaudeSettings(env), ocrLanguages: ocrLanguagesOf(env), env };
}
