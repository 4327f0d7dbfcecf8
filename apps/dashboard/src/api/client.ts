import type { Page, Problem } from '@reprise/schema';

const KEY = 'reprise.token';

/** Relative to the page, so that a proxy may serve the daemon under a path. */
export const urlOf = (path: string): URL => new URL(`.${path}`, location.href);

/** The daemon said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

/** Holds the token, and emits `change` when it is set or dropped. */
class Credentials extends EventTarget {
  token = localStorage.getItem(KEY);

  set(token: string | null): void {
    this.token = token;
    if (token) localStorage.setItem(KEY, token);
    else localStorage.removeItem(KEY);
    this.dispatchEvent(new Event('change'));
  }
}
export const credentials = new Credentials();

interface Options {
  /** Text is sent as it is, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  token?: string | null;
}

export async function request(method: string, path: string, options: Options = {}): Promise<Response> {
  const { body, token = credentials.token } = options;
  const response = await fetch(urlOf(path), {
    method,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...options.headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error('The daemon does not answer');
  });
  if (response.ok) return response;
  if (response.status === 401 && token && token === credentials.token) credentials.set(null);
  const problem: Partial<Problem> = await response.json().catch(() => ({}));
  throw new Refusal(response.status, problem.detail ?? `The server answered ${response.status}`);
}

export const get = async <T>(path: string): Promise<T> => (await request('GET', path)).json();

export const post = async <T>(path: string, body: object = {}, options?: Options): Promise<T> =>
  (await request('POST', path, { body, ...options })).json();

export const getBlob = async (path: string): Promise<Blob> => (await request('GET', path)).blob();

/** Every page of a list. */
export async function getAll<Item>(path: string, filters: Record<string, string> = {}): Promise<Item[]> {
  const items: Item[] = [];
  const query = new URLSearchParams({ ...filters, limit: '1000' });
  for (;;) {
    const page = await get<Page<Item>>(`${path}?${query}`);
    items.push(...page.items);
    if (!page.next) return items;
    query.set('cursor', page.next);
  }
}

export async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await getBlob(path));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
