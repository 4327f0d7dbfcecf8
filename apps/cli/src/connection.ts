import type { IncomingMessage } from 'node:http';
import { DEFAULT_HOST, DEFAULT_PORT, homeOf, loadEnvironment, urlOf } from '@reprise/daemon/config/environment';
import { readHomeFile } from '@reprise/daemon/config/home';
import type { Page, Problem, ProblemCode } from '@reprise/schema';

/** The daemon said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: ProblemCode | undefined,
    detail: string,
  ) {
    super(detail);
  }
}

/** No answer came, so the request may or may not have been acted on. */
export class Unreachable extends Error {}

export interface RequestOptions {
  /** A Buffer is sent as it is, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export function taskPath(idOrName: string): string {
  // As from a shell variable that is not set. The path would be that of the list.
  if (!idOrName) throw new Error("The task's name is empty");
  return `/tasks/${encodeURIComponent(idOrName)}`;
}

function refusalOf(status: number, text: string): Refusal {
  try {
    const { code, detail } = JSON.parse(text) as Problem;
    const hint = code === 'unauthorized' ? "The token was refused. Set REPRISE_TOKEN to the daemon's token" : undefined;
    return new Refusal(status, code, hint ?? detail ?? text);
  } catch {
    return new Refusal(status, undefined, `The server answered ${status}: ${text.slice(0, 200)}`);
  }
}

/** The API, as every command reaches it. It loads next to nothing: `fetch` or zod would double the start-up time. */
export class Client {
  readonly env = loadEnvironment();
  readonly home = homeOf(this.env);
  readonly url: string;
  readonly headers: Record<string, string>;

  constructor() {
    const { REPRISE_URL, REPRISE_TOKEN, REPRISE_HOST = DEFAULT_HOST, REPRISE_PORT } = this.env;
    const announced = Number(REPRISE_PORT) ? undefined : readHomeFile(this.home, 'url');
    this.url = (REPRISE_URL ?? announced ?? urlOf(REPRISE_HOST, REPRISE_PORT ?? DEFAULT_PORT)).replace(/\/+$/, '');
    if (!/^https?:\/\//.test(this.url) || !URL.canParse(this.url)) {
      throw new Error('REPRISE_URL must look like http://127.0.0.1:7377');
    }
    // This machine's token is never sent to another.
    const ownToken = !REPRISE_URL || this.isLocal ? readHomeFile(this.home, 'token') : undefined;
    const token = REPRISE_TOKEN?.trim() ?? ownToken ?? this.env.REPRISE_READ_TOKEN;
    this.headers = token ? { authorization: `Bearer ${token}` } : {};
  }

  get isLocal(): boolean {
    return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(this.url).hostname);
  }

  /** The answer's body, whatever its status. */
  async exchange(
    method: string,
    path: string,
    { body, headers }: RequestOptions = {},
  ): Promise<{ status: number; bytes: Buffer }> {
    const { request } = await (this.url.startsWith('https') ? import('node:https') : import('node:http'));
    const { pathname } = new URL(this.url);
    const options = {
      method,
      // Given apart from the URL, because a task may be named "..".
      path: pathname.replace(/\/$/, '') + path,
      agent: false,
      headers: { ...this.headers, ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
    };
    const sending = request(this.url, options);
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        sending.on('response', resolve).on('error', reject);
        sending.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
      });
      return { status: response.statusCode ?? 0, bytes: Buffer.concat(await response.toArray()) };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      const advice = code === 'ECONNREFUSED' ? 'Start one with `reprise serve`, or set REPRISE_URL' : message;
      throw new Unreachable(`No daemon answers at ${this.url}. ${advice}`, { cause: error });
    }
  }

  async bytes(method: string, path: string, options?: RequestOptions): Promise<Buffer> {
    const { status, bytes } = await this.exchange(method, path, options);
    if (status >= 300) throw refusalOf(status, bytes.toString());
    return bytes;
  }

  async json<T>(method: string, path: string, options?: RequestOptions): Promise<T> {
    return JSON.parse((await this.bytes(method, path, options)).toString() || 'null');
  }

  get<T>(path: string): Promise<T> {
    return this.json('GET', path);
  }

  post<T>(path: string, body: unknown = {}, headers?: Record<string, string>): Promise<T> {
    return this.json('POST', path, { body, headers });
  }

  /** Every page of a list. */
  async all<Item>(path: string): Promise<Item[]> {
    const items: Item[] = [];
    for (let query: string | null = ''; query !== null; ) {
      const page: Page<Item> = await this.get(`${path}?limit=1000${query}`);
      items.push(...page.items);
      query = page.next && `&cursor=${page.next}`;
    }
    return items;
  }
}
