import type Anthropic from '@anthropic-ai/sdk';
import type { Usage } from '@reprise/schema';
import { z } from 'zod';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { type Block, IMAGE_TOKENS, text } from './content.ts';
import { exchange, type Request } from './exchange.ts';
import { Meter } from './meter.ts';
import type { ClaudeSettings } from './settings.ts';

/** Models think before they answer unless told not to, and their thoughts count towards `max_tokens`. */
const THINKING_TOKENS = 8000;
const MOST_TOKENS = 64_000;
const MORE_ROOM = 3;
const ATTEMPTS = 3;
const RETRY_PAUSE_MS = 250;

export interface Question<T> {
  model: string;
  system: string;
  content: Block[];
  /** For the answer alone. Room for thinking is added. */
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
    let message = await this.call(progress, request, 1);
    if (message.stop_reason === 'max_tokens') message = await this.call(progress, request, MORE_ROOM);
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

  /** `room` multiplies the tokens that the answer and the thinking may take. */
  private async call(progress: Progress, request: Request, room: number): Promise<Anthropic.Message> {
    const { model } = request;
    const input = Math.ceil(tokensIn(request));
    const least = Math.min(MOST_TOKENS, room * request.max_tokens);
    const wanted = Math.min(MOST_TOKENS, least + room * THINKING_TOKENS);
    for (let attempt = 1; ; attempt++) {
      if (this.lasting) throw this.lasting;
      this.meter.allow(model, { input, output: least });
      const output = Math.max(least, Math.min(wanted, this.meter.affordableOutput(model, input)));
      // The API bills for an answer that never arrived too, and does not say how much. So it counts at its most.
      const countLost = () => this.meter.add(model, { input, output });
      const result = await exchange(progress, this.settings, { ...request, max_tokens: output }, countLost);
      if ('fault' in result) {
        const failure = failed(result.fault.message);
        if (result.fault.kind === 'key') this.lasting = failure;
        if (result.fault.kind !== 'transient' || attempt === ATTEMPTS) throw failure;
        await progress.sleep(attempt * RETRY_PAUSE_MS);
        if (progress.expired) throw failure;
        continue;
      }
      const { usage, stop_reason } = result.answer;
      this.meter.add(model, { input: usage.input_tokens, output: usage.output_tokens });
      // The API asks that such an answer be discarded, and none of its tool calls be run.
      if (stop_reason !== 'schema_enforcement_failed') return result.answer;
      if (attempt === ATTEMPTS) throw failed(`Claude's answer did not fit its schema in ${ATTEMPTS} attempts`);
    }
  }
}
