import { type HttpRequest, LIMITS } from '@reprise/schema';
import { Failure, messageOf } from '../../failure.ts';
import type { Progress } from '../../progress.ts';
import { fillForm, fillJson, fillUrl, fillXml } from '../../text/embed.ts';
import { textOf } from '../../text/liquid.ts';
import { excerpt } from '../../text/quote.ts';
import type { Scope } from '../values/scope.ts';

export const isRepeatable = ({ method = 'GET' }: HttpRequest): boolean => method === 'GET';

/** An address may hold a password. */
export const withoutPassword = (url: string): string => url.replace(/(:\/\/[^:/@]*):[^/]*@/, '$1@');

export const describeRequest = ({ method = 'GET', url }: HttpRequest): string => `${method} ${withoutPassword(url)}`;

function headersOf({ headers = {} }: HttpRequest, scope: Scope): Headers {
  const entries = Object.entries(headers).map(([name, template]): [string, string] => {
    const value = textOf(scope.evaluate(template));
    if (/[^\t\x20-\x7e\xa0-\xff]/.test(value))
      throw new Failure(
        'invalid_value',
        `The header ${name} would hold a line break or a character that no header can`,
      );
    return [name, value];
  });
  return new Headers(entries);
}

/** A text is escaped for the kind of body that its content type, or else its first character, shows it to be. */
function bodyOf({ body }: HttpRequest, headers: Headers, scope: Scope): string | undefined {
  if (body === undefined) return undefined;
  const whole = typeof body !== 'string' || /^\{\{[^{}]*\}\}$/.test(body) ? scope.evaluate(body) : undefined;
  if (typeof whole === 'string') return whole;
  const text = whole === undefined ? (body as string) : '';
  if (!headers.has('content-type')) {
    if (whole !== undefined || /^\s*(\[|\{(?!\{))/.test(text)) headers.set('content-type', 'application/json');
    else if (/^[\w.%[\]-]+=/.test(text)) headers.set('content-type', 'application/x-www-form-urlencoded');
    else if (/^\s*</.test(text)) headers.set('content-type', 'application/xml');
  }
  if (whole !== undefined) return JSON.stringify(whole);
  const type = headers.get('content-type') ?? '';
  if (/json/i.test(type)) return fillJson(text, scope);
  if (/xml|html/i.test(type)) return fillXml(text, scope);
  return /urlencoded/i.test(type) ? fillForm(text, scope) : textOf(scope.evaluate(text));
}

async function bytesOf({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > LIMITS.readBytes)
      throw new Failure('limit_exceeded', `An answer may have at most ${LIMITS.readBytes / 2 ** 20} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Asks once, and gives the answer's body. It throws `read_failed` for a status outside 2xx, and where no answer came. */
export async function request(progress: Progress, written: HttpRequest, scope: Scope): Promise<Buffer> {
  const url = fillUrl(written.url, scope);
  const what = describeRequest({ ...written, url });
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Failure('invalid_value', `${what}: this is no address of the web`);
  if (url !== withoutPassword(url))
    throw new Failure('invalid_value', `${what}: give the password in a header, not in the address`);
  const headers = headersOf(written, scope);
  const body = bodyOf(written, headers, scope);
  const abort = new AbortController();
  const ask = async () => {
    // A redirect could have the request sent a second time.
    const redirect = isRepeatable(written) ? 'follow' : 'manual';
    const response = await fetch(url, { method: written.method, headers, body, redirect, signal: abort.signal });
    return { status: response.status, bytes: await bytesOf(response) };
  };
  const doubt = isRepeatable(written) ? '' : '. The server may have acted on it';
  try {
    const answer = await progress.race(ask());
    if (!answer) throw new Failure('read_failed', `${what} got no answer in time${doubt}`);
    if (answer.status >= 200 && answer.status < 300) return answer.bytes;
    throw new Failure('read_failed', `${what} answered ${answer.status}: ${excerpt(answer.bytes.toString())}`);
  } catch (error) {
    progress.check();
    if (error instanceof Failure) throw error;
    throw new Failure('read_failed', `${what} got no answer (${messageOf((error as Error).cause ?? error)})${doubt}`);
  } finally {
    abort.abort();
  }
}
