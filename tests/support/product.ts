// The built product on a test desktop, reached as its users reach it: by HTTP, WebSocket and the command line.
import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundled } from '@reprise/engine/bundled';
import { endTied, spawnTied } from '@reprise/engine/desktop/children';
import type { AnalyzedTask, Run, Task } from '@reprise/schema';
import WebSocket from 'ws';
import { until } from './wait.ts';

export const TOKEN = 'test-token-0123456789abcdef0123456789abcdef';

export type Product = Awaited<ReturnType<typeof createProduct>>;

export interface ProductOptions {
  /** The `reprise` script to run; this checkout's by default. */
  bin?: string;
  /** More arguments for `reprise serve`. */
  args?: string[];
  /** A command that sets the stage, and then becomes the daemon whose command line follows it. */
  wrapper?: string[];
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A daemon that is not started yet. Its home lies in the desktop's temporary folder, and goes with it. */
export async function createProduct(
  desktop: { env: NodeJS.ProcessEnv },
  settings: NodeJS.ProcessEnv = {},
  { bin = bundled('reprise.js'), args = [], wrapper = [] }: ProductOptions = {},
) {
  const folder = mkdtempSync(join(desktop.env.TMPDIR ?? tmpdir(), 'reprise-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const defaults = { REPRISE_HOME: join(folder, 'home'), REPRISE_PORT: `${port}`, REPRISE_TOKEN: TOKEN };
  const env = { ...desktop.env, ...defaults, ...settings };
  const cwd = desktop.env.HOME;
  const logFile = join(folder, 'log');
  const log = () => readFileSync(logFile, 'utf8');
  let daemon: ChildProcess | undefined;

  /** A string or a Buffer is sent as it is, anything else as JSON. */
  async function request(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const raw = typeof body === 'string' || Buffer.isBuffer(body);
    const response = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${TOKEN}`, ...headers },
      body: raw ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const [type, text] = [response.headers.get('content-type') ?? '', bytes.toString()];
    const json = type.includes('json') && text ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, type, bytes, text, json };
  }

  /** The answer's JSON or text, which must come with this status. */
  async function must(status: number, ...call: Parameters<typeof request>) {
    const answer = await request(...call);
    if (answer.status !== status)
      throw new Error(`${call[0]} ${call[1]}: ${answer.status}: ${answer.text.slice(0, 600)}`);
    return answer.json ?? answer.text;
  }

  const get = (path: string) => must(200, 'GET', path);

  /** `events` grows as they arrive; `closed` resolves with all of them. */
  async function subscribe(path: string) {
    const socket = new WebSocket(url.replace('http', 'ws') + path, { headers: { authorization: `Bearer ${TOKEN}` } });
    const events = [];
    socket.on('message', (data) => events.push(JSON.parse(String(data))));
    const closed = new Promise<typeof events>((resolve) => socket.once('close', () => resolve(events)));
    await once(socket, 'open');
    socket.on('error', () => {});
    return { socket, events, closed };
  }

  /** Starts a `reprise` command. `seen` holds what it has printed so far. */
  function spawnCli(words: string[], options: SpawnOptions = {}) {
    const child = spawn(process.execPath, [bin, ...words], { cwd, ...options, env: { ...env, ...options.env } });
    const seen = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]?.setEncoding('utf8').on('data', (chunk) => {
        seen[stream] += chunk;
      });
    }
    return { child, seen, done: once(child, 'close').then(([code]) => ({ code: code as number, ...seen })) };
  }

  const healthy = () =>
    until('/health', async () => (await fetch(`${url}/health`)).ok, 60_000).catch((cause) => {
      throw new Error(`The daemon is not healthy. Its log ends:\n${log().slice(-3000)}`, { cause });
    });

  return {
    home: env.REPRISE_HOME,
    url,
    env,
    log,
    request,
    must,
    get,
    subscribe,
    spawnCli,
    healthy,

    get pid() {
      return daemon?.pid as number;
    },

    /** Resolves when it can take work or, with `healthy: false`, as soon as it answers. */
    async start(wait = { healthy: true }) {
      const output = openSync(logFile, 'a');
      const [command, ...words] = [...wrapper, process.execPath, bin, 'serve', ...args];
      daemon = spawnTied(command, words, { env, cwd, stdio: ['ignore', output, output] });
      closeSync(output);
      await (wait.healthy ? healthy() : until('the daemon to answer', () => fetch(`${url}/health`), 60_000));
    },

    async stop(signal?: NodeJS.Signals) {
      const stopping = daemon && endTied(daemon, signal);
      daemon = undefined;
      await stopping;
    },

    create: (task: object): Promise<Task> => must(201, 'POST', '/tasks', task),

    /** Starts a run. Like `play`, it leaves the task alone unless `evolve` is given. */
    submit: (task: { id: string }, body = {}, headers = {}): Promise<Run> =>
      must(202, 'POST', `/tasks/${task.id}/runs`, { evolve: false, ...body }, headers),

    play: (task: { id: string }, body = {}): Promise<Run> =>
      must(200, 'POST', `/tasks/${task.id}/runs?wait=true`, { evolve: false, ...body }),

    ended: (run: { id: string }): Promise<Run> => get(`/runs/${run.id}?wait=true`),

    /** All events of a run, once it has ended. */
    events: async (run: { id: string }, after = 0) => (await subscribe(`/runs/${run.id}/events?after=${after}`)).closed,

    /** Records what `demonstrate` does, and makes a task of it. */
    async learn(demonstrate: () => Promise<unknown>, analysis = {}): Promise<AnalyzedTask> {
      const { id } = await must(201, 'POST', '/recordings');
      try {
        await demonstrate();
      } finally {
        await must(200, 'POST', `/recordings/${id}/stop`);
      }
      return must(201, 'POST', `/recordings/${id}/analyze`, analysis);
    },

    /** Runs a `reprise` command to its end, with nothing on its input. */
    cli(...words: string[]) {
      const { child, done } = spawnCli(words);
      child.stdin?.end();
      return done;
    },
  };
}

export async function startProduct(...settings: Parameters<typeof createProduct>) {
  const product = await createProduct(...settings);
  await product.start().catch(async (error) => {
    await product.stop();
    throw error;
  });
  return product;
}
