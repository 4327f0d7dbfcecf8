import { z } from 'zod';

/** Dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
}

const PUBLISHED_PRICES: Record<string, Price> = {
  'claude-opus-5-6': { input: 4, output: 20 },
  'claude-opus-5-5': { input: 4, output: 20 },
  'claude-opus-5': { input: 5, output: 25 },
  'claude-sonnet-5-6': { input: 2, output: 10 },
  'claude-sonnet-5-5': { input: 2, output: 10 },
  'claude-haiku-5-5': { input: 0.1, output: 0.5 },
  'claude-haiku-4-5': { input: 1, output: 5 },
};

const PRICE = /^([^\s=]+)\s*=\s*(\d*\.?\d+)\s*\/\s*(\d*\.?\d+)$/;

const Prices = z
  .string()
  .transform((text) => text.split(',').flatMap((part) => part.trim() || []))
  .pipe(z.array(z.string().regex(PRICE, 'a price looks like claude-sonnet-5-6=2/10')))
  .transform((entries) =>
    entries.map((entry): [string, Price] => {
      const [, model = '', input, output] = entry.match(PRICE) ?? [];
      return [model, { input: Number(input), output: Number(output) }];
    }),
  );

const Variables = z.object({
  ANTHROPIC_API_KEY: z.string().optional(),
  ANTHROPIC_BASE_URL: z.url({ protocol: /^https?$/ }).default('https://api.anthropic.com'),
  REPRISE_CLAUDE: z.stringbool({ error: 'it is `on` or `off`' }).default(true),
  REPRISE_CLAUDE_MODEL: z.string().default('claude-sonnet-5-6'),
  REPRISE_CLAUDE_FAST_MODEL: z.string().default('claude-haiku-5-5'),
  REPRISE_CLAUDE_PRICES: Prices.default([]),
  REPRISE_CLAUDE_RUN_USD: z.coerce.number().min(0).default(1),
  REPRISE_CLAUDE_TIMEOUT_S: z.coerce.number().positive().max(3600).default(180),
});

export interface ClaudeSettings {
  apiKey: string;
  baseUrl: string;
  /** For analysis, pointing and healing. */
  model: string;
  /** For verification. */
  fastModel: string;
  prices: Map<string, Price>;
  runUsd: number;
  timeoutMs: number;
}

/** Claude's settings, or why Claude is not to be asked. A setting that makes no sense is an error. */
export function readClaudeSettings(env: NodeJS.ProcessEnv): ClaudeSettings | { off: string } {
  const given = Object.keys(Variables.shape).map((name) => [name, env[name]?.trim() || undefined]);
  const { data, error } = Variables.safeParse(Object.fromEntries(given));
  if (error) throw new Error(error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('\n'));
  if (!data.REPRISE_CLAUDE) return { off: 'REPRISE_CLAUDE is off' };
  if (!data.ANTHROPIC_API_KEY) return { off: 'ANTHROPIC_API_KEY is not set' };
  return {
    apiKey: data.ANTHROPIC_API_KEY,
    baseUrl: data.ANTHROPIC_BASE_URL,
    model: data.REPRISE_CLAUDE_MODEL,
    fastModel: data.REPRISE_CLAUDE_FAST_MODEL,
    prices: new Map([...Object.entries(PUBLISHED_PRICES), ...data.REPRISE_CLAUDE_PRICES]),
    runUsd: data.REPRISE_CLAUDE_RUN_USD,
    timeoutMs: data.REPRISE_CLAUDE_TIMEOUT_S * 1000,
  };
}
