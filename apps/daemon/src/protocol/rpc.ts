import { randomUUID } from 'node:crypto';
import { Failure, messageOf } from '@reprise/engine/failure';
import type { RunErrorCode } from '@reprise/schema';

type Argument<Call> = Call extends (argument: infer A) => unknown ? A : never;
type Result<Call> = Call extends (argument: never) => infer R ? R : never;

export type Handlers<Calls> = {
  [Method in keyof Calls]?: (
    argument: Argument<Calls[Method]>,
  ) => Result<Calls[Method]> | Promise<Result<Calls[Method]>>;
};

export type Message =
  | { method: string; argument: unknown; id?: string; replyTo?: string }
  | { id: string; result?: unknown; error?: { message: string; code?: RunErrorCode } };

/** Delivers a message, or rejects. After a `NotDeliveredError` it is certain that nobody got it. */
export type Send = (to: string, message: Message) => Promise<void>;

export class NotDeliveredError extends Error {}

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Typed calls between processes, over any transport. A `Failure` keeps its code on the way. */
export class Rpc<Calls> {
  readonly #handlers = new Map<string, (argument: unknown) => unknown>();
  readonly #pending = new Map<string, Pending>();

  constructor(
    readonly address: string,
    private readonly send: Send,
  ) {}

  handle(handlers: Handlers<Calls>): void {
    for (const [method, handler] of Object.entries(handlers)) {
      this.#handlers.set(method, handler as (argument: unknown) => unknown);
    }
  }

  call<Method extends keyof Calls & string>(
    to: string,
    method: Method,
    argument: Argument<Calls[Method]>,
    timeoutMs = 5000,
  ): Promise<Result<Calls[Method]>> {
    const id = randomUUID();
    let timer: NodeJS.Timeout;
    return new Promise<Result<Calls[Method]>>((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer to ${method} in ${timeoutMs} ms`)), timeoutMs);
      this.#pending.set(id, { resolve, reject });
      this.send(to, { method, argument, id, replyTo: this.address }).catch(reject);
    }).finally(() => {
      clearTimeout(timer);
      this.#pending.delete(id);
    });
  }

  /** A call that wants no answer, and may get lost. */
  notify<Method extends keyof Calls & string>(to: string, method: Method, argument: Argument<Calls[Method]>): void {
    this.send(to, { method, argument }).catch(() => {});
  }

  /** Call this when the transport is lost, so that callers do not wait for answers that can no longer come. */
  rejectPendingCalls(error: Error): void {
    for (const { reject } of this.#pending.values()) reject(error);
  }

  async receive(message: Message): Promise<void> {
    if (!('method' in message)) {
      const { id, result, error } = message;
      if (!error) return this.#pending.get(id)?.resolve(result);
      return this.#pending
        .get(id)
        ?.reject(error.code ? new Failure(error.code, error.message) : new Error(error.message));
    }
    const { id, replyTo, method, argument } = message;
    const answer = await this.#answer(method, argument);
    if (id && replyTo) await this.send(replyTo, { id, ...answer }).catch(() => {});
  }

  async #answer(method: string, argument: unknown) {
    try {
      const handler = this.#handlers.get(method);
      if (!handler) throw new Error(`nothing here answers ${method}`);
      return { result: await handler(argument) };
    } catch (error) {
      return { error: { message: messageOf(error), code: error instanceof Failure ? error.code : undefined } };
    }
  }
}
