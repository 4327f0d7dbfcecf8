import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';

let pipedLines: AsyncIterator<string> | undefined;

async function readPiped(question: string): Promise<string | undefined> {
  const stdin = process.stdin as Partial<typeof process.stdin>;
  pipedLines ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  process.stderr.write(question);
  stdin.ref?.();
  const { value } = await pipedLines.next();
  // Otherwise a pipe that stays open would keep the command from exiting.
  stdin.unref?.();
  process.stderr.write('\n');
  return value;
}

/** Resolves with `undefined` at the end of the input. A `hidden` answer is not echoed. */
export function ask(question: string, { hidden = false } = {}): Promise<string | undefined> {
  if (!process.stdin.isTTY) return readPiped(question);
  const output = hidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  if (hidden) process.stderr.write(question);
  return new Promise((resolve, reject) => {
    lines.once('close', () => resolve(undefined));
    lines.once('SIGINT', () => {
      process.stderr.write('\n');
      reject(new Error('Stopped'));
      lines.close();
    });
    lines.question(question, (answer) => {
      if (hidden) process.stderr.write('\n');
      resolve(answer);
      lines.close();
    });
  });
}
