// One request to the Messages API, and what its errors mean.
import type Anthropic from '@anthropic-ai/sdk';
import { messageOf } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { ClaudeSettings } from './settings.ts';

export type Request = Omit<Anthropic.MessageCreateParamsNonStreaming, 'stream'>;

export interface Fault {
  message: string;
  /** `transient`: asking again may help. `key`: no request will work. */
  kind: 'transient' | 'final' | 'key';
}

/** The SDK would try again by itself after its own timeout, unseen by the meter. So ours has to come first. */
const SDK_TIMEOUT_MARGIN_MS = 60_000;

function explain(Sdk: typeof Anthropic, error: unknown, model: string, settings: ClaudeSettings): Fault {
  const final = (message: string): Fault => ({ kind: 'final', message });
  if (error instanceof Sdk.APIConnectionError)
    return final(`Claude cannot be reached at ${new URL(settings.baseUrl).origin}`);
  const { status = 0 } = error instanceof Sdk.APIError ? error : {};
  const detail = detailOf(Sdk, error, settings);
  if (status === 429) return final(`Claude's rate limit was reached, also after waiting: ${detail}`);
  if (status >= 500) return final(`Claude is overloaded or down (${status}), also after waiting`);
  if (status === 404)
    return final(`Claude has no model "${model}". Check REPRISE_CLAUDE_MODEL and REPRISE_CLAUDE_FAST_MODEL`);
  if (![401, 402, 403].includes(status)) return final(`Claude could not take the request: ${detail}`);
  return { kind: 'key', message: `Claude refused the key in ANTHROPIC_API_KEY: ${detail}` };
}

function detailOf(Sdk: typeof Anthropic, error: unknown, { apiKey }: ClaudeSettings): string {
  const fromApi = error instanceof Sdk.APIError ? error.apiMessage : null;
  return (fromApi ?? messageOf(error)).replaceAll(apiKey, '…').slice(0, 300);
}

/**
 * Streams the answer, because Node's fetch drops a request that is silent for 300 s, whatever its timeout.
 * `onLost` is called if the API may have worked on the request, but its whole answer did not arrive.
 */
export async function exchange(
  progress: Progress,
  settings: ClaudeSettings,
  request: Request,
  onLost: () => void,
): Promise<{ answer: Anthropic.Message } | { fault: Fault }> {
  const { default: Sdk } = await import('@anthropic-ai/sdk');
  const { apiKey, baseUrl: baseURL, timeoutMs } = settings;
  let unanswered = false;
  // The SDK tries again after a rate limit, overload or a failed connection, and waits as long as the API asks.
  const api = new Sdk({
    apiKey,
    authToken: null,
    baseURL,
    timeout: timeoutMs + SDK_TIMEOUT_MARGIN_MS,
    maxRetries: 2,
    logLevel: 'off',
    middleware: [
      async (attempt, next) => {
        unanswered = true;
        const response = await next(attempt).catch((error: unknown) => {
          unanswered = false;
          throw error;
        });
        unanswered = response.ok;
        return response;
      },
    ],
  });
  const stream = api.messages.stream(request);
  const outlastsTimeout = progress.remainingMs > timeoutMs;
  try {
    const answer = await progress.within(timeoutMs).race(stream.finalMessage());
    if (answer) {
      unanswered = false;
      return { answer };
    }
    return outlastsTimeout
      ? { fault: { kind: 'transient', message: `Claude did not answer within ${timeoutMs / 1000} s` } }
      : { fault: { kind: 'final', message: 'Claude did not answer in the time that was left' } };
  } catch (error) {
    progress.check();
    if (!unanswered) return { fault: explain(Sdk, error, request.model, settings) };
    return { fault: { kind: 'transient', message: `Claude's answer broke off: ${detailOf(Sdk, error, settings)}` } };
  } finally {
    if (unanswered) onLost();
    stream.abort();
  }
}
