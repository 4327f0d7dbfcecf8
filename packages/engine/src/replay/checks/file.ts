import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { expandHome, STAMP_LAG_MS } from '../../desktop/apps/paths.ts';
import { Failure } from '../../failure.ts';
import { decodeText } from '../../text/decode.ts';
import type { RunContext } from '../run-context.ts';
import type { CheckCall, CheckResult, CheckSubject } from './check.ts';
import { hasTextTests, testValue } from './tests.ts';

const LARGEST_FILE = 64 << 20;

/** A path that is not absolute starts in the home folder. */
export const pathOfFile = ({ desktop: { env } }: RunContext, file: string): string =>
  resolve(expandHome('~', env), expandHome(file, env));

async function lookAtFile(path: string, call: CheckCall): Promise<CheckResult> {
  const { check, run } = call;
  const facts = await stat(path);
  // A file that is moved keeps the time of its content, so the time of its last change of any kind is taken.
  const written = facts.ctimeMs >= run.began.getTime() - STAMP_LAG_MS;
  const proof = written ? 'file' : 'state';
  if (check.changed !== undefined && check.changed !== written)
    return { answer: 'no', saw: `${path} was ${written ? '' : 'not '}written during this run`, proof };
  if (check.empty !== undefined && check.empty !== (facts.size === 0))
    return { answer: 'no', saw: `${path} is ${check.empty ? 'not ' : ''}empty`, proof };
  if (!hasTextTests(check)) return { answer: 'yes', saw: `${path} exists`, proof };
  if (!facts.isFile() || facts.size > LARGEST_FILE)
    return { answer: 'unknown', saw: `${path} is not a file of at most 64 MB`, proof };
  return { ...testValue(call, decodeText(await readFile(path)), `${path} holds`), proof };
}

/** Only these errors say that there is no such file. One that may not be read may well be there. */
const unreadable = (path: string, error: NodeJS.ErrnoException): CheckResult =>
  error.code === 'ENOENT' || error.code === 'ENOTDIR'
    ? { answer: 'no', saw: `${path} does not exist`, proof: 'state' }
    : { answer: 'unknown', saw: `${path} cannot be read (${error.code})`, proof: 'none' };

export const fileSubject: CheckSubject<string> = {
  offScreen: true,
  describe: (file) => `the file ${file}`,
  begin(file, call) {
    const path = pathOfFile(call.run, file);
    return () => {
      call.run.alarmWatch?.throwIfCrashed();
      return lookAtFile(path, call).catch((error) =>
        error instanceof Failure ? Promise.reject(error) : unreadable(path, error),
      );
    };
  },
};
