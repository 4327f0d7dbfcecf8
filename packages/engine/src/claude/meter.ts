import type { Usage } from '@reprise/schema';
import { Failure } from '../failure.ts';
import type { Price } from './settings.ts';

export interface Tokens {
  input: number;
  output: number;
}

const dollars = (price: Price, { input, output }: Tokens): number =>
  (price.input * input + price.output * output) / 1e6;

/** Counts what one analysis or run spends, and keeps it under its cap. */
export class Meter {
  usage: Usage = { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };
  /** A model with no known price counts here like the dearest one, so that the cap holds for it too. */
  private spent = 0;

  constructor(
    private readonly prices: Map<string, Price>,
    private readonly capUsd = Number.POSITIVE_INFINITY,
    earlier?: Usage | null,
  ) {
    if (!earlier) return;
    this.usage = earlier;
    this.spent = earlier.costUsd ?? this.atMost('', { input: earlier.inputTokens, output: earlier.outputTokens });
  }

  /** Refuses a call that could pass the cap. */
  allow(model: string, most: Tokens): void {
    if (this.spent + this.atMost(model, most) <= this.capUsd) return;
    const spent = `$${this.spent.toFixed(4)} is spent`;
    throw new Failure('spending_cap', `Asking Claude could pass the run's spending cap of $${this.capUsd}; ${spent}`);
  }

  /** The most tokens that the answer to a request of this size can have without passing the cap. */
  affordableOutput(model: string, input: number): number {
    const left = this.capUsd - this.spent - this.atMost(model, { input, output: 0 });
    const perToken = this.atMost(model, { input: 0, output: 1 });
    return perToken ? Math.floor(left / perToken) : Number.POSITIVE_INFINITY;
  }

  add(model: string, tokens: Tokens): void {
    const { calls, inputTokens, outputTokens, costUsd } = this.usage;
    const price = this.prices.get(model);
    this.spent += this.atMost(model, tokens);
    this.usage = {
      calls: calls + 1,
      inputTokens: inputTokens + tokens.input,
      outputTokens: outputTokens + tokens.output,
      costUsd: price && costUsd !== null ? Number((costUsd + dollars(price, tokens)).toFixed(8)) : null,
    };
  }

  private atMost(model: string, tokens: Tokens): number {
    const price = this.prices.get(model);
    return Math.max(...(price ? [price] : [...this.prices.values()]).map((it) => dollars(it, tokens)));
  }
}
