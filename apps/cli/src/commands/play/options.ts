import type { RunRequest, Task } from '@reprise/schema';
import { ask } from '../../terminal/prompt.ts';

export interface PlayOptions {
  param?: Record<string, string>;
  timeout?: number;
  verify: boolean;
  confidence?: number;
  evolve: boolean;
  maxCost?: number;
  locators?: RunRequest['locators'];
  pointer?: RunRequest['pointer'];
  desktop?: string;
  pool?: string;
  queueTimeout?: number;
  idempotencyKey?: string;
  from?: number;
  to?: number;
  step?: boolean;
  dryRun?: boolean;
  each?: string;
  resume?: boolean;
  retryFailed?: boolean;
  restart?: boolean;
  bail?: boolean;
  junit?: string;
  report?: string;
  json?: boolean;
}

const inMs = (seconds?: number) => seconds && Math.ceil(seconds * 1000);

/** A run request without its `params`. The values are as the person typed them, and the daemon checks them. */
export function requestOf(options: PlayOptions): Partial<RunRequest> {
  const { verify, confidence, evolve, locators, pointer, desktop, pool, from, to, dryRun } = options;
  const timeouts = { stepTimeoutMs: inMs(options.timeout), queueTimeoutMs: inMs(options.queueTimeout) };
  return {
    verify,
    confidence,
    evolve,
    locators,
    pointer,
    desktop,
    pool,
    from,
    to,
    dryRun,
    maxCostUsd: options.maxCost,
    ...timeouts,
  };
}

const variableOf = (param: string): string => `REPRISE_PARAM_${param.toUpperCase().replaceAll('-', '_')}`;

/** The parameters that `--param` and the environment give. */
export function givenParams(task: Task, { param }: PlayOptions, env: NodeJS.ProcessEnv): Record<string, string> {
  const fromEnv = Object.keys(task.params ?? {}).map((name) => [name, env[variableOf(name)]]);
  return { ...Object.fromEntries(fromEnv.filter(([, value]) => value !== undefined)), ...param };
}

/** Asks for the required parameters that are not among `known`. */
export async function askForParams(task: Task, known: string[]): Promise<Record<string, string>> {
  const answers: Record<string, string> = {};
  const misspelt = known.some((name) => !Object.hasOwn(task.params ?? {}, name));
  for (const [name, { default: defaultValue, secret }] of Object.entries(task.params ?? {})) {
    // If a given name is misspelt, the daemon's error will list the right names, which helps more than a question.
    if (defaultValue !== undefined || known.includes(name) || misspelt) continue;
    const answer = process.stdin.isTTY ? await ask(`${name}: `, { hidden: secret }) : undefined;
    const ways = secret ? `set ${variableOf(name)}` : `pass --param ${name}=VALUE`;
    if (answer === undefined) throw new Error(`The task needs the parameter ${name}: ${ways}`);
    answers[name] = answer;
  }
  return answers;
}
