import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { expandHome, STAMP_LAG_MS } from '../../desktop/apps/paths.ts';
import { yesIf } from '../../observation.ts';
import { excerpt } from '../../text/quote.ts';
import type { Check, CheckResult, CheckSubject } from './check.ts';
import { hasTextTests, passesTextTests } from './check.ts';

const LARGEST_FILE = 64 << 20;

async function lookAtFile(path: string, check: Check, runBegan: Date): Promise<CheckResult> {
  const facts = await stat(path);
  // A file that is moved keeps the time of its content, so the time of its last change of any kind is taken.
  const written = facts.ctimeMs >= runBegan.getTime() - STAMP_LAG_MS;
  const proof = written ? 'file' : 'state';
  if (check.changed !== undefined && check.changed !== written)
    return { answer: 'no', saw: `${path} was ${written ? '' : 'not '}written during this run`, proof };
  if (check.empty !== undefined && check.empty !== (facts.size === 0))
    return { answer: 'no', saw: `${path} is ${check.empty ? 'not ' : ''}empty`, proof };
  if (!hasTextTests(check)) return { answer: 'yes', saw: `${path} exists`, proof };
  if (!facts.isFile() || facts.size > LARGEST_FILE)
    return { answer: 'unknown', saw: `${path} is not a file of at most 64 MB`, proof };
  const bytes = await readFile(path);
  const text = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8');
  return { answer: yesIf(passesTextTests(check, text)), saw: `${path} holds ${excerpt(text)}`, proof };
}

/** Only these errors say that there is no such file. One that may not be read may well be there. */
const unreadable = (path: string, error: NodeJS.ErrnoException): CheckResult =>
  error.code === 'ENOENT' || error.code === 'ENOTDIR'
    ? { answer: 'no', saw: `${path} does not exist`, proof: 'state' }
    : { answer: 'unknown', saw: `${path} cannot be read (${error.code})`, proof: 'none' };

export const fileSubject: CheckSubject<string> = {
  worksWhileLocked: true,
  describe: (file) => `the file ${file}`,
  begin(file, { run, check }) {
    const { env } = run.desktop;
    const path = resolve(expandHome('~', env), expandHome(file, env));
    return () => {
      run.alarmWatch?.throwIfCrashed();
      return lookAtFile(path, check, run.began).catch((error) => unreadable(path, error));
    };
  },
};
