// `reprise mcp`. Clients never restart a stdio server, so this keeps one running behind a relay.
import { type ChildProcess, spawn } from 'node:child_process';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadEnvironment } from '@reprise/daemon/config/environment';
import { bundled } from '@reprise/engine/bundled';
import { readDesktopSettings } from '@reprise/engine/desktop/settings';
import { messageOf } from '@reprise/engine/failure';
import { Relay } from './relay.ts';

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;
/** A crash after this long is counted as the first in a row, so the server is restarted without a pause. */
const STABLE_AFTER_MS = 30_000;
const STOP_TIMEOUT_MS = 3000;

export interface McpOptions {
  virtual?: boolean;
  screen?: { width: number; height: number };
}

/** The pause before the next start, after this many crashes in a row. */
export const pauseMs = (crashes: number): number =>
  crashes < 2 ? 0 : Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (crashes - 2));

/** Splits at line feeds only. Node's readline also splits at U+2028 and U+2029, which JSON may hold unescaped. */
function eachLine(stream: Readable, listener: (line: string) => void): void {
  let rest = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) listener(line);
  });
}

function logger(file: string | undefined) {
  return (message: string) => {
    const line = `${new Date().toISOString()} reprise mcp: ${message}\n`;
    process.stderr.write(line);
    try {
      if (!file) return;
      mkdirSync(dirname(file), { recursive: true });
      appendFileSync(file, line, { mode: 0o600 });
    } catch (error) {
      process.stderr.write(`reprise mcp: REPRISE_MCP_LOG cannot be written: ${messageOf(error)}\n`);
    }
  };
}

/** Releases the keys and buttons that a dead server held down. The next server would do so only at its first call. */
async function releaseHeldInput(env: NodeJS.ProcessEnv): Promise<void> {
  const [{ agentDesktop }, { recoverInput }] = await Promise.all([
    import('./desktop.ts'),
    import('@reprise/engine/desktop/open'),
  ]);
  await recoverInput(await agentDesktop(env));
}

async function startOwnDesktop(env: NodeJS.ProcessEnv, screen: McpOptions['screen']) {
  const { startVirtualDesktop } = await import('@reprise/engine/desktop/virtual');
  const desktop = await startVirtualDesktop({ ...screen, env });
  const settings = Object.entries(env).filter(([name]) => name.startsWith('REPRISE_'));
  return { ...desktop, env: { ...desktop.env, ...Object.fromEntries(settings) } };
}

export async function supervise({ virtual, screen }: McpOptions): Promise<never> {
  const loaded = loadEnvironment();
  readDesktopSettings(loaded);
  const log = logger(loaded.REPRISE_MCP_LOG);
  const relay = new Relay((line) => process.stdout.write(`${line}\n`));
  const ending = new AbortController();
  const end = () => ending.abort();
  eachLine(process.stdin, (line) => relay.fromClient(line));
  process.stdin.on('end', end).on('error', end);
  process.stdout.on('error', end);
  process.stderr.on('error', () => {});
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, end);

  const desktop = virtual ? await startOwnDesktop(loaded, screen) : undefined;
  const env = desktop?.env ?? loaded;
  let server: ChildProcess | undefined;
  ending.signal.addEventListener('abort', () => {
    server?.stdin?.end();
    setTimeout(() => server?.kill('SIGKILL'), STOP_TIMEOUT_MS);
  });

  for (let crashes = 0; !ending.signal.aborted; ) {
    const since = performance.now();
    const child = spawn(process.execPath, [bundled('mcp-server.js')], { env, stdio: ['pipe', 'pipe', 'inherit'] });
    server = child;
    child.stdin.on('error', () => {});
    eachLine(child.stdout, (line) => relay.fromServer(line));
    relay.serverStarted((line) => child.stdin.write(`${line}\n`));
    const how = await new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(error.message));
      child.on('close', (code, signal) => resolve(signal ?? `exit code ${code}`));
    });
    if (ending.signal.aborted && child.exitCode === 0) break;
    relay.serverEnded(how);
    crashes = performance.now() - since > STABLE_AFTER_MS ? 1 : crashes + 1;
    if (!ending.signal.aborted)
      log(`the server (pid ${child.pid}) ended with ${how}; restarting it in ${pauseMs(crashes)} ms`);
    await Promise.all([
      Promise.race([releaseHeldInput(env).catch(() => {}), sleep(STOP_TIMEOUT_MS)]),
      sleep(pauseMs(crashes), undefined, { signal: ending.signal }).catch(() => {}),
    ]);
  }
  await desktop?.stop();
  process.exit(0);
}
