import { readFileSync } from 'node:fs';
import type { Notice, Recording } from '@reprise/schema';
import { Client } from '../connection.ts';
import { subscribe } from '../socket.ts';
import { counted, note, warn } from '../terminal/output.ts';
import { type AnalyzeOptions, makeTask } from './analyze.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** This process and its ancestors, among them the terminal that it runs in. */
function lineage(pid = process.pid): number[] {
  try {
    const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
    return parent > 1 ? [pid, ...lineage(parent)] : [pid];
  } catch {
    return [];
  }
}

/** Records until a signal comes, or until something else ends the recording. */
async function capture(client: Client, name: string | undefined): Promise<Recording> {
  let finish = () => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  for (const signal of SIGNALS) process.on(signal, finish);
  const status = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  const feed = subscribe<Notice>(client, '/events', (event) => {
    if (event.type === 'recording.frame') status(`${counted(event.index, 'action')} so far`);
    if (event.type === 'recording.stopped') finish();
    if (event.type !== 'recording.warning') return;
    status('');
    warn(event.message);
  });
  try {
    if (await feed.opened) void feed.closed.then(finish);
    const { id } = await client.post<Recording>('/recordings', {
      name,
      terminalPids: client.isLocal ? lineage() : undefined,
    });
    note('Recording. Do the task, then come back here and press Ctrl+C.');
    await finished;
    const recording = await client.post<Recording>(`/recordings/${id}/stop`).catch((error: Error) => {
      throw new Error(`${error.message}\nWhat was recorded is kept: reprise analyze ${id}`);
    });
    status('');
    return recording;
  } finally {
    feed.close();
    for (const signal of SIGNALS) process.off(signal, finish);
  }
}

export async function record(options: AnalyzeOptions): Promise<void> {
  const client = new Client();
  const { id, frameCount, error } = await capture(client, options.name);
  if (error) warn(`The recording was cut short: ${error}`);
  note(`Recorded ${counted(frameCount, 'action')}.`);
  await makeTask(client, id, options);
}
