import { expect, test } from 'vitest';
import { Relay } from '../src/mcp/relay.ts';
import { pauseMs } from '../src/mcp/supervisor.ts';

test('calls wait for the repeated handshake, and crashes back off', () => {
  const [toClient, first, second, third] = [[], [], [], []];
  const relay = new Relay((line) => toClient.push(JSON.parse(line)));
  const start = (heard) => relay.serverStarted((line) => heard.push(JSON.parse(line)));
  const say = (message) => relay.fromClient(JSON.stringify(message));
  start(first);
  say({ id: 0, method: 'initialize' });
  relay.serverEnded('crash');
  start(second);
  expect(second).toEqual([{ id: 0, method: 'initialize' }]);
  relay.fromServer('{"id":0,"result":{}}');
  say({ id: 1, method: 'tools/call' });
  relay.serverEnded('crash');
  say({ id: 2, method: 'tools/call' });
  say({ id: 3, method: 'tools/call' });
  say({ method: 'notifications/cancelled', params: { requestId: 2 } });
  relay.fromClient('{broken');
  start(third);
  expect(third).toHaveLength(1);
  relay.fromServer(JSON.stringify({ id: third[0].id, result: {} }));
  expect(third.slice(1).map((it) => it.id ?? it.method)).toEqual([
    'notifications/initialized',
    3,
    'notifications/cancelled',
  ]);
  expect(toClient.map(({ id, error }) => [id, error?.code])).toEqual([
    [0, undefined],
    [1, -32603],
    [null, -32700],
  ]);
  expect([1, 2, 3, 4, 8, 2000].map(pauseMs)).toEqual([0, 250, 500, 1000, 10_000, 10_000]);
});
