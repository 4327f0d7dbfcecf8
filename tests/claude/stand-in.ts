// The Messages API on a loopback port, for the real SDK to talk to. A test scripts its answers.
// Under `npm run test:live`, scripted answers give way to Claude's own; scripted faults stay.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { blocksOf, checkRequest, Rejection } from './rules.ts';

export const KEY = 'stand-in-key-0123456789';
export const LIVE = process.env.REPRISE_TEST_LIVE === '1';
const TOKENS = { input_tokens: 1000, output_tokens: 100 };

const THINKING = { type: 'thinking', thinking: '', signature: 'c2lnbmF0dXJl' };

export const json = (value: unknown) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });

export const tool = (name: string, input = {}) => ({
  stop_reason: 'tool_use',
  content: [
    { type: 'tool_use', id: `toolu_${name}`, name, input, ...(name !== 'not_there' && { toolset_name: 'computer' }) },
  ],
});

/** An answer that a live run gets too, because the case is about what Reprise does with it. */
export const forced = (answer: object) => ({ ...answer, forced: true });
export const failing = (status: number) => forced({ status });
export const silence = forced({ silent: true });

async function askClaude(bytes: Buffer, version: string) {
  const { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: url } = process.env;
  const headers = { authorization: `Bearer ${key}`, 'anthropic-version': version, 'content-type': 'application/json' };
  const answer = await fetch(`${url || 'https://api.anthropic.com'}/v1/messages`, {
    method: 'POST',
    headers,
    body: bytes,
  });
  const body = await answer.json();
  if (!answer.ok) throw new Rejection(body.error?.message, answer.status);
  return body;
}

export async function startStandIn() {
  const requests = [];
  const rejections: string[] = [];
  let script = [];

  const server = createServer(async (request, response) => {
    const send = (status: number, body: object) =>
      response
        .writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '20' })
        .end(JSON.stringify(body));
    const refuse = (status: number, message: string) =>
      send(status, { type: 'error', error: { type: 'error', message } });
    const bytes = await buffer(request);
    if (request.headers.authorization !== `Bearer ${KEY}`) return refuse(401, 'invalid API key');
    try {
      if (request.url !== '/v1/messages') throw new Rejection(`Not found: ${request.url}`, 404);
      const images = await checkRequest(request.headers, bytes);
      const body = JSON.parse(bytes.toString());
      const text = body.messages
        .flatMap(({ content }) => blocksOf(content))
        .flatMap((block) => block.text ?? [])
        .join('\n');
      const seen = { body, images, text };
      requests.push(seen);
      const next = script.length > 1 ? script.shift() : script[0];
      if (!next) throw new Rejection('The test expected no call');
      const {
        status,
        silent,
        forced,
        content,
        stop_reason = 'end_turn',
      } = typeof next === 'function' ? next(seen) : next;
      if (silent) return;
      if (status) return refuse(status, 'as the test wished');
      if (LIVE && !forced) return send(200, await askClaude(bytes, request.headers['anthropic-version']));
      const message = {
        id: 'msg_1',
        type: 'message',
        role: 'assistant',
        model: body.model,
        stop_reason,
        usage: TOKENS,
      };
      send(200, { ...message, content: LIVE ? content : [THINKING, ...content] });
    } catch (error) {
      rejections.push(error.message);
      refuse(error.status ?? 400, error.message);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` },
    requests,
    rejections,
    /** Forgets the requests so far. The last answer is repeated; one may be a function of the request. */
    answer(...answers: unknown[]) {
      script = answers;
      requests.length = 0;
    },
    close: () => server.close().closeAllConnections(),
  };
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;
