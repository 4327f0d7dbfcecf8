import { type Client, type HttpResponse, RefusedError } from '@reprise/client';
import { createClient } from '@reprise/client/browser';

const STORAGE_KEY = 'reprise.token';

/** The folder of the page itself, so that a proxy may serve the daemon under a path. */
const DAEMON_URL = new URL('.', location.href).href;

/** Holds the token, and emits `change` when it is set or dropped. */
class Credentials extends EventTarget {
  token = localStorage.getItem(STORAGE_KEY);

  constructor() {
    super();
    // Another tab signed in or out.
    addEventListener('storage', () => {
      const token = localStorage.getItem(STORAGE_KEY);
      if (token !== this.token) this.set(token);
    });
  }

  set(token: string | null): void {
    this.token = token;
    if (token) localStorage.setItem(STORAGE_KEY, token);
    else localStorage.removeItem(STORAGE_KEY);
    this.dispatchEvent(new Event('change'));
  }
}
export const credentials = new Credentials();

/** A client with the stored token, or with another. If the daemon refuses the stored token, the page signs out. */
export const api = (token = credentials.token): Client =>
  createClient({
    url: DAEMON_URL,
    token: token ?? undefined,
    mapError(error) {
      if (!(error instanceof RefusedError)) return error;
      if (error.status === 401 && token && token === credentials.token) credentials.set(null);
      // An answer without a code is a proxy's error page, whose HTML would mean nothing to a person.
      return error.code ? error : new RefusedError(error.status, undefined, `The server answered ${error.status}`);
    },
  });

/** For `catch`, where a 404 is an answer. */
export function nullIfNotFound(error: unknown): null {
  if (error instanceof RefusedError && error.status === 404) return null;
  throw error;
}

type Download = Pick<HttpResponse, 'bytes' | 'contentType'>;

/** An image cannot send the token, so pictures are fetched first and then shown from a URL of this kind. */
export const objectUrlOf = ({ bytes, contentType }: Download): string =>
  URL.createObjectURL(new Blob([bytes], { type: contentType }));

export function saveAs(name: string, file: Download): void {
  const href = objectUrlOf(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
