import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { expandHome } from '../../desktop/apps/paths.ts';
import { yesIf } from '../../observation.ts';
import { excerpt } from '../../text/quote.ts';
import type { Check, CheckResult, CheckSubject } from './check.ts';
import { hasTextTests, passesTextTests } from './check.ts';

const LARGEST_FILE = 64 << 20;

async function lookAtFile(path: string, check: Check): Promise<Omit<CheckResult, 'proof'>> {
  const facts = await stat(path).catch(() => undefined);
  if (!facts) return { answer: 'no', saw: `${path} does not exist` };
  if (!hasTextTests(check)) return { answer: 'yes', saw: `${path} exists` };
  const bytes = facts.isFile() && facts.size <= LARGEST_FILE ? await readFile(path).catch(() => undefined) : undefined;
  if (!bytes) return { answer: 'unknown', saw: `${path} is not a readable file of at most 64 MB` };
  const text = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8');
  return { answer: yesIf(passesTextTests(check, text)), saw: `${path} holds ${excerpt(text)}` };
}

export const fileSubject: CheckSubject<string> = {
  worksWhileLocked: true,
  describe: (file) => `the file ${file}`,
  begin(file, { run, check }) {
    const { env } = run.desktop;
    const path = resolve(expandHome('~', env), expandHome(file, env));
    return async () => ({ ...(await lookAtFile(path, check)), proof: 'file' });
  },
};
