import type Anthropic from '@anthropic-ai/sdk';
import type { Usage } from '@reprise/schema';
import { z } from 'zod';
import { Failure, messageOf } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { type Block, IMAGE_TOKENS, text } from './content.ts';
import { Meter } from './meter.ts';
import type { ClaudeSettings } from './settings.ts';

/** A longer answer would have to be streamed. */
const MOST_TOKENS = 21_000;
const ATTEMPTS = 3;

export type Request = Omit<Anthropic.MessageCreateParamsNonStreaming, 'stream'>;

export interface Question<T> {
  model: string;
  system: string;
  content: Block[];
  maxTokens: number;
  answer: z.ZodType<T>;
  /** What is wrong with an answer that has the right shape. */
  faultsOf?(answer: T): string[];
}

const failed = (message: string) => new Failure('claude_failed', message);

function tokensIn(request: Request): number {
  let images = 0;
  const words = JSON.stringify(request, (key, value) => (key === 'source' ? ++images : value));
  return Buffer.byteLength(words) / 2 + images * IMAGE_TOKENS + (request.tools ? 2000 : 0);
}

function parse<T>({ content }: Anthropic.Message, question: Question<T>): { answer: T } | { faults: string[] } {
  try {
    const json = JSON.parse(content.flatMap((block) => (block.type === 'text' ? block.text : [])).join(''));
    const { data, error } = question.answer.safeParse(json);
    if (error) return { faults: [z.prettifyError(error)] };
    const faults = question.faultsOf?.(data) ?? [];
    return faults.length ? { faults } : { answer: data };
  } catch (error) {
    if (error instanceof SyntaxError) return { faults: [`It is not JSON: ${error.message}`] };
    throw error;
  }
}

/** Claude, for one analysis or one run. Whatever goes wrong is a `Failure` that says what to do about it. */
export class Claude {
  private readonly meter: Meter;
  private api?: Anthropic;
  /** An error that asking again cannot mend. */
  private lasting?: Failure;

  constructor(
    readonly settings: ClaudeSettings,
    budget: { capUsd?: number; spent?: Usage | null } = {},
  ) {
    this.meter = new Meter(settings.prices, budget.capUsd, budget.spent);
  }

  get usage(): Usage {
    return this.meter.usage;
  }

  /** One whole answer. One that was cut off is asked for once more, with more room. */
  async send(progress: Progress, request: Request): Promise<Anthropic.Message> {
    let message = await this.call(progress, request);
    if (message.stop_reason === 'max_tokens' && request.max_tokens < MOST_TOKENS) {
      message = await this.call(progress, { ...request, max_tokens: Math.min(3 * request.max_tokens, MOST_TOKENS) });
    }
    if (message.stop_reason === 'refusal') throw failed('Claude declined to answer');
    if (message.stop_reason === 'max_tokens' || message.stop_reason === 'model_context_window_exceeded') {
      throw failed("Claude's answer was cut off");
    }
    return message;
  }

  /** An answer of the given shape. A faulty one is sent back with its faults. */
  async ask<T>(progress: Progress, question: Question<T>): Promise<T> {
    const { zodOutputFormat } = await import('@anthropic-ai/sdk/helpers/zod');
    const { model, system, content, maxTokens } = question;
    const { type, schema } = zodOutputFormat(question.answer);
    const messages: Anthropic.MessageParam[] = [{ role: 'user', content }];
    for (let attempt = 1; ; attempt++) {
      const request = { model, system, messages, max_tokens: maxTokens, output_config: { format: { type, schema } } };
      const message = await this.send(progress, request);
      const result = parse(message, question);
      if ('answer' in result) return result.answer;
      const faults = result.faults.slice(0, 20).join('\n');
      if (attempt === ATTEMPTS) throw failed(`Claude gave no valid answer in ${ATTEMPTS} attempts: ${faults}`);
      if (message.content.length) messages.push({ role: 'assistant', content: message.content });
      messages.push({
        role: 'user',
        content: [text(`That answer cannot be used. Give it again, whole, without these faults:\n${faults}`)],
      });
    }
  }

  private async call(progress: Progress, request: Request): Promise<Anthropic.Message> {
    if (this.lasting) throw this.lasting;
    this.meter.allow(request.model, { input: tokensIn(request), output: request.max_tokens });
    const { default: Sdk } = await import('@anthropic-ai/sdk');
    const { apiKey, baseUrl: baseURL, timeoutMs: timeout } = this.settings;
    // The SDK itself tries again after rate limits, overload and timeouts, and waits as long as the API asks.
    this.api ??= new Sdk({ apiKey, authToken: null, baseURL, timeout, maxRetries: 2, logLevel: 'off' });
    const abort = new AbortController();
    try {
      const message = await progress.race(this.api.messages.create(request, { signal: abort.signal }));
      if (!message) throw failed('Claude did not answer in the time that was left');
      this.meter.add(request.model, { input: message.usage.input_tokens, output: message.usage.output_tokens });
      return message;
    } catch (error) {
      progress.check();
      throw error instanceof Failure ? error : this.explain(Sdk, error, request.model);
    } finally {
      abort.abort();
    }
  }

  private explain(Sdk: typeof Anthropic, error: unknown, model: string): Failure {
    const { baseUrl, timeoutMs, apiKey } = this.settings;
    if (error instanceof Sdk.APIConnectionTimeoutError)
      return failed(`Claude did not answer within ${timeoutMs / 1000} s`);
    if (error instanceof Sdk.APIConnectionError)
      return failed(`Claude cannot be reached at ${new URL(baseUrl).origin}`);
    const { status = 0, error: body } = error instanceof Sdk.APIError ? error : {};
    const detail = String(body?.error?.message ?? messageOf(error))
      .replaceAll(apiKey, '…')
      .slice(0, 300);
    if (status === 429) return failed(`Claude's rate limit was reached, also after waiting: ${detail}`);
    if (status >= 500) return failed(`Claude is overloaded or down (${status}), also after waiting`);
    if (status === 404)
      return failed(`Claude has no model "${model}". Check REPRISE_CLAUDE_MODEL and REPRISE_CLAUDE_FAST_MODEL`);
    if (![401, 402, 403].includes(status)) return failed(`Claude could not take the request: ${detail}`);
    this.lasting = failed(`Claude refused the key in ANTHROPIC_API_KEY: ${detail}`);
    return this.lasting;
  }
}
