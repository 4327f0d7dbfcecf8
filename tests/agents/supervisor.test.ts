import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { freePort } from '../support/product.ts';
import { startAgent } from './client.ts';

let desktop: TestDesktop;
let env: NodeJS.ProcessEnv;
beforeAll(async () => {
  desktop = await startTestDesktop();
  env = { ...desktop.env, REPRISE_PORT: `${await freePort()}`, REPRISE_MCP_LOG: join(desktop.home, 'logs/mcp.log') };
});
afterAll(() => desktop?.stop());

const pairs = async () =>
  (await desktop.run('xinput', 'list', '--name-only')).match(/^reprise-.* XTEST pointer$/gm)?.length ?? 0;

test('a server that is killed in mid-call is replaced, and the call is not made again', async () => {
  await desktop.open('xterm', ['-T', 'Log', '-e', 'sh', '-c', 'stty -icanon; cat > log.txt'], /^Log$/);
  const keymap = await desktop.run('xmodmap', '-pke');
  const agent = await startAgent(env);
  await expect(agent.call('list_tasks')).rejects.toThrow(/No daemon answers/);
  const holding = agent.call('hold_key', { keys: 'é', ms: 50_000 });
  await until('the key', () => desktop.read('log.txt'));
  process.kill(await agent.serverPid(), 'SIGKILL');
  await expect(holding).rejects.toThrow(/may have acted/);
  await agent.call('type_text', { text: ' and on' });
  await until('the text', () => /^é+ and on$/.test(desktop.read('log.txt')));
  expect(await desktop.run('xmodmap', '-pke')).toBe(keymap);
  expect(await pairs()).toBe(1);
  expect(desktop.read('logs/mcp.log')).toMatch(/ended with SIGKILL; restarting/);

  const stop = new AbortController();
  const cancelled = agent.call('hold_key', { keys: 'x', ms: 50_000 }, { signal: stop.signal });
  await until('the key', () => desktop.read('log.txt')?.endsWith('x'));
  stop.abort();
  await expect(cancelled).rejects.toThrow();
  await agent.call('type_text', { text: '.' });

  const pids = [agent.pid, await agent.serverPid()];
  await agent.close();
  await until('both processes to end', () => pids.every((pid) => !existsSync(`/proc/${pid}`)));
  expect(await pairs()).toBe(0);
});

test('a desktop apart outlasts a crash of the server, and ends with its input', async () => {
  const agent = await startAgent(env, { args: ['--virtual', '--screen', '800x600'] });
  const first = await agent.call('screen_info');
  expect(first).toMatchObject({ width: 800, height: 600, accessibility: true });
  expect(first.env.DISPLAY).not.toBe(desktop.env.DISPLAY);
  process.kill(await agent.serverPid(), 'SIGKILL');
  expect((await until('the next server', () => agent.call('screen_info'))).env).toEqual(first.env);
  await agent.close();
  await until('the desktop to go', () => !existsSync(first.env.XAUTHORITY));
});
