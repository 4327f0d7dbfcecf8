// The Messages API on a loopback port, for the real SDK to talk to. A test scripts its answers.
// Under `npm run test:live`, scripted answers give way to Claude's own; scripted faults stay.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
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
/** An answer that begins, and then stalls, loses its connection or ends in an error event. */
export const broken = (how: 'stalled' | 'dropped' | 'overloaded') => forced({ ...json({}), breaks: how });

function eventsOfBlock(block, index: number) {
  const [empty, delta] = {
    text: [{ text: '' }, { type: 'text_delta', text: block.text }],
    thinking: [{ signature: '' }, { type: 'signature_delta', signature: block.signature }],
    tool_use: [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }],
  }[block.type];
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...empty } },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ];
}

function stream(response: ServerResponse, { content, stop_reason, usage, ...message }, breaks?: string) {
  const encode = (...events) => events.map((it) => `event: ${it.type}\ndata: ${JSON.stringify(it)}\n\n`).join('');
  const start = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(
    encode({ type: 'message_start', message: start }, { type: 'ping' }, ...content.flatMap(eventsOfBlock)),
    () => breaks === 'dropped' && response.destroy(),
  );
  if (breaks === 'overloaded')
    response.end(encode({ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }));
  if (breaks) return;
  const end = { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } };
  response.end(encode(end, { type: 'message_stop' }));
}

async function askClaude(request: object, version: string) {
  const { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: url } = process.env;
  const headers = { authorization: `Bearer ${key}`, 'anthropic-version': version, 'content-type': 'application/json' };
  const answer = await fetch(`${url || 'https://api.anthropic.com'}/v1/messages`, {
    method: 'POST',
    headers,
    body: JSON.stringify({ ...request, stream: false }),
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
        breaks,
        forced,
        content,
        stop_reason = 'end_turn',
      } = typeof next === 'function' ? next(seen) : next;
      if (silent) return;
      if (status) return refuse(status, 'as the test wished');
      const reply = (message) => (body.stream ? stream(response, message, breaks) : send(200, message));
      if (LIVE && !forced) return reply(await askClaude(body, request.headers['anthropic-version']));
      const message = {
        id: 'msg_1',
        type: 'message',
        role: 'assistant',
        model: body.model,
        stop_reason,
        usage: TOKENS,
      };
      reply({ ...message, content: LIVE ? content : [THINKING, ...content] });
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
