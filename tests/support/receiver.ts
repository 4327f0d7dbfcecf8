import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A server that keeps every request. `answer` gives the status, the body and the headers for one. */
export async function startReceiver() {
  const receiver = {
    url: '',
    calls: [],
    answer: (_call): [number, string?, object?] => [200],
    close: () => void server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const call = { method: request.method, url: request.url, headers: request.headers, body };
    receiver.calls.push(call);
    const [status, content, headers] = receiver.answer(call);
    response.writeHead(status, headers).end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  receiver.url = `http://127.0.0.1:${server.address().port}`;
  return receiver;
}
