import type { RunRequest, TaskDraft } from '@reprise/schema';
import { ask } from '../../terminal/prompt.ts';
import type { ResultOptions } from './results.ts';

type Task = Pick<TaskDraft, 'name' | 'params'>;

export interface PlayOptions extends ResultOptions {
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
  round?: number;
  /** The id of the run whose outputs this one starts with. */
  outputs?: string;
  isolated?: boolean;
  step?: boolean;
  dryRun?: boolean;
  each?: string;
  resume?: boolean;
  retryFailed?: boolean;
  restart?: boolean;
  bail?: boolean;
  json?: boolean;
}

const inMs = (seconds?: number) => seconds && Math.ceil(seconds * 1000);

/** A run request without its `params`. The values are as the person typed them, and the daemon checks them. */
export function requestOf(options: PlayOptions): Partial<RunRequest> {
  const { verify, confidence, evolve, locators, pointer, desktop, pool, from, to, round, dryRun, isolated } = options;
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
    round,
    dryRun,
    isolated,
    maxCostUsd: options.maxCost,
    ...timeouts,
  };
}

export const variableOf = (param: string): string => `REPRISE_PARAM_${param.toUpperCase().replaceAll('-', '_')}`;

/** The parameters that `--param` and the environment give. */
export function givenParams(
  task: Task,
  { param }: Pick<PlayOptions, 'param'>,
  env: NodeJS.ProcessEnv,
): Record<string, string> {
  const fromEnv = Object.keys(task.params ?? {}).map((name) => [name, env[variableOf(name)]]);
  return { ...Object.fromEntries(fromEnv.filter(([, value]) => value !== undefined)), ...param };
}

/** Asks for the required parameters that are not among `known`. */
export async function askForParams(task: Task, known: string[]): Promise<Record<string, string>> {
  const answers: Record<string, string> = {};
  const misspelt = known.some((name) => !Object.hasOwn(task.params ?? {}, name));
  for (const [name, { default: defaultValue, secret, from, file }] of Object.entries(task.params ?? {})) {
    // If a given name is misspelt, the daemon's error will list the right names, which helps more than a question.
    if (defaultValue !== undefined || from || known.includes(name) || misspelt) continue;
    const answer = process.stdin.isTTY ? await ask(`${name}: `, { hidden: secret }) : undefined;
    const ways = secret ? `set ${variableOf(name)}` : `pass --param ${name}=${file ? '@FILE' : 'VALUE'}`;
    if (answer === undefined) throw new Error(`The task "${task.name}" needs the parameter ${name}: ${ways}`);
    answers[name] = answer;
  }
  return answers;
}
