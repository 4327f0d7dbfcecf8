import { readFileSync } from 'node:fs';
import type { DaemonEvent } from '@reprise/client';
import { MARK_KEYS, type Recording } from '@reprise/schema';
import { connect, type DaemonConnection } from '../connection.ts';
import { counted, note, printable, warn } from '../terminal/output.ts';
import { type AnalyzeOptions, intoOf, makeTask } from './analyze.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** This process and its ancestors, among them the terminal that it runs in. */
function pidWithAncestors(pid = process.pid): number[] {
  try {
    const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
    return parent > 1 ? [pid, ...pidWithAncestors(parent)] : [pid];
  } catch {
    return [];
  }
}

/** Replaces the last line of a terminal. */
const showStatus = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);

/** Shows the recording's progress and warnings. Resolves when it has stopped. */
async function showProgress(events: AsyncIterable<DaemonEvent>): Promise<void> {
  for await (const event of events) {
    if (event.type === 'recording.stopped') return;
    if (event.type === 'recording.frame') showStatus(`${counted(event.index, 'action')} so far`);
    if (event.type === 'recording.marked') {
      showStatus('');
      note(printable(event.description));
    }
    if (event.type === 'recording.warning') {
      showStatus('');
      warn(event.message);
    }
  }
}

/** Records until a signal comes, something else ends the recording, or the connection to the daemon is lost. */
async function recordUntilStopped({ client, isLocal }: DaemonConnection, name: string | undefined): Promise<Recording> {
  let finish = () => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  for (const signal of SIGNALS) process.on(signal, finish);
  const subscription = new AbortController();
  try {
    // A recording works without its progress, so a refused subscription is no error.
    const events = await client.events.subscribe({ signal: subscription.signal }).catch(() => undefined);
    if (events) showProgress(events).then(finish, finish);
    const { id } = await client.recordings.start({ name, terminalPids: isLocal ? pidWithAncestors() : undefined });
    note('Recording. Do the task, then come back here and press Ctrl+C.');
    note(
      `Under the pointer: ${MARK_KEYS.expect} expects it, ${MARK_KEYS.read} reads it, ${MARK_KEYS.point} points at it. ${MARK_KEYS.pause} pauses.`,
    );
    await finished;
    const recording = await client.recordings.stop(id).catch((error: Error) => {
      throw new Error(`${error.message}\nWhat was recorded is kept: reprise analyze ${id}`);
    });
    showStatus('');
    return recording;
  } finally {
    subscription.abort();
    for (const signal of SIGNALS) process.off(signal, finish);
  }
}

export async function record(options: AnalyzeOptions): Promise<void> {
  const connection = connect();
  // A mistake in these options is better told before the person has done the work.
  const into = intoOf(options);
  if (into) await connection.client.tasks.get(into.task);
  const { id, frameCount, error } = await recordUntilStopped(connection, options.name);
  if (error) warn(`The recording was cut short: ${error}`);
  note(`Recorded ${counted(frameCount, 'action')}.`);
  await makeTask(connection.client, id, options);
}
