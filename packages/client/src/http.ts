import type { Page, Problem } from '@reprise/schema';
import { RefusedError, UnreachableError } from './errors.ts';

/** The largest page that the API gives. */
const PAGE_SIZE = 1000;

type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';
type Query = Record<string, string | number | boolean | null | undefined>;
export type Bytes = Uint8Array<ArrayBuffer>;

export interface HttpRequest {
  method: Method;
  /** With its query, and already percent-encoded. */
  path: string;
  headers: Record<string, string>;
  body?: string | Bytes;
}

export interface HttpResponse {
  status: number;
  contentType?: string;
  bytes: Bytes;
}

export interface HttpOptions {
  token?: string;
  /** Sees each error before it is thrown, and returns the one to throw: for example, one in the caller's own words. */
  mapError?(error: RefusedError | UnreachableError): Error;
}

interface RequestOptions {
  query?: Query;
  headers?: Record<string, string>;
  /** Text and bytes are sent as they are, and any other value as JSON. */
  body?: string | Bytes | object;
  /** An error status whose body is a normal answer of this route. */
  acceptStatus?: number;
}

export const textOf = (bytes: Bytes): string => new TextDecoder().decode(bytes);

/** Values that are `undefined` or `null` are left out. */
export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

function refusalOf({ status, bytes }: HttpResponse): RefusedError {
  const text = textOf(bytes);
  try {
    const { code, detail } = JSON.parse(text) as Problem;
    return new RefusedError(status, code, detail ?? text);
  } catch {
    return new RefusedError(status, undefined, `The server answered ${status}: ${text.slice(0, 200)}`);
  }
}

/**
 * What all routes have in common: the token, JSON, paging and errors.
 * `send` resolves whatever the status is, and rejects with an `UnreachableError` if no answer came.
 */
export class Http {
  constructor(
    private readonly send: (request: HttpRequest) => Promise<HttpResponse>,
    private readonly options: HttpOptions = {},
  ) {}

  async request(method: Method, path: string, options: RequestOptions = {}): Promise<HttpResponse> {
    const { query, body, acceptStatus } = options;
    const { token, mapError = (error) => error } = this.options;
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...options.headers,
    };
    const payload = typeof body === 'string' || body instanceof Uint8Array ? (body as Bytes) : JSON.stringify(body);
    const response = await this.send({ method, path: withQuery(path, query), headers, body: payload }).catch(
      (error: unknown) => Promise.reject(error instanceof UnreachableError ? mapError(error) : error),
    );
    if (response.status >= 300 && response.status !== acceptStatus) throw mapError(refusalOf(response));
    return response;
  }

  async json<T>(method: Method, path: string, options?: RequestOptions): Promise<T> {
    return JSON.parse(textOf((await this.request(method, path, options)).bytes));
  }

  /** The items of every page of a list. */
  async allPages<Item>(path: string, filters?: Query): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | null = null;
    do {
      const page: Page<Item> = await this.json('GET', path, { query: { ...filters, limit: PAGE_SIZE, cursor } });
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  }
}
