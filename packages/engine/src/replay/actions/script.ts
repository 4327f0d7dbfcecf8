import { spawn } from 'node:child_process';
import { fill, LIMITS, type StepOf } from '@reprise/schema';
import { expandHome } from '../../desktop/apps/paths.ts';
import { Failure } from '../../failure.ts';
import type { Progress } from '../../progress.ts';
import { quote } from '../../text/quote.ts';
import { strongest } from '../proof.ts';
import type { RunContext } from '../run-context.ts';
import { parseAs } from '../sources/format.ts';
import type { Action, ActionResult } from './action.ts';

/** By this status (EX_TEMPFAIL) a script says that it could not start, and has done nothing. */
export const NOT_STARTED = 75;
const KEPT_OUTPUT = 2000;
const LAST_OUTPUT_MS = 50;
const LAST_KEPT_OUTPUT_MS = 1000;

/** Resolves to why the script could not start, or to what it printed once it has run well. `step` still holds templates. */
async function runScript(progress: Progress, run: RunContext, step: StepOf<'script'>): Promise<string | Buffer> {
  const { env } = run.desktop;
  // Only a `~` that the task's author wrote is the home folder, not one in a value.
  const expand = (template: string) =>
    /^~(\/|$)/.test(template) ? expandHome(fill(template, run.values), env) : fill(template, run.values);
  const args = ['-c', step.run, 'reprise', ...(step.args ?? []).map(expand)];
  const child = spawn(step.shell ?? 'sh', args, {
    env,
    cwd: expand(step.cwd ?? '~'),
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  run.noteStarted(child.pid);
  const printed: Buffer[] = [];
  let printedBytes = 0;
  child.stdout.on('data', (chunk: Buffer) => {
    printedBytes += chunk.length;
    if (step.as && printedBytes <= LIMITS.readBytes) printed.push(chunk);
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    const decoder = new TextDecoder();
    stream.on('data', (chunk: Buffer) => {
      output += decoder.decode(chunk, { stream: true });
      if (output.length > KEPT_OUTPUT) output = `…${output.slice(-KEPT_OUTPUT)}`;
    });
  }
  const closed = new Promise((resolve) => child.once('close', resolve));
  const ending = new Promise<number | string | Error>((resolve) => {
    child.once('error', resolve).once('exit', (code, signal) => resolve(code ?? String(signal)));
  });
  try {
    const end = await progress.race(ending);
    if (end instanceof Error) return end.message;
    if (end === undefined) throw new Failure('script_failed', `The script did not end in time. ${output}`.trim());
    // Something that it left running, such as the owner of the clipboard, may keep the pipes open.
    await progress.renewed(step.as ? LAST_KEPT_OUTPUT_MS : LAST_OUTPUT_MS).race(closed);
    if (end === NOT_STARTED) return output.trim() || 'it declined to';
    if (end !== 0) throw new Failure('script_failed', `The script ended with status ${end}. ${output}`.trim());
    if (output.trim()) progress.log(output.trim());
    if (step.as && printedBytes > LIMITS.readBytes)
      throw new Failure(
        'limit_exceeded',
        `The script was done, but printed more than ${LIMITS.readBytes / 2 ** 20} MB`,
      );
    return Buffer.concat(printed);
  } finally {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
  }
}

export const scriptAction: Action<StepOf<'script'>> = {
  kind: 'script',
  worksWhileLocked: () => true,
  describe: (step) => `Run the script ${quote(step.run)}`,
  async perform(progress, { run, written, performInner }) {
    if (run.options.dryRun) return { proof: 'none', byScript: true };
    const obstacle = await runScript(progress, run, written);
    if (typeof obstacle !== 'string') {
      if (written.as)
        run.keep(written.as, await parseAs(written.format, obstacle, "The script's output", run.secrets), written);
      return { proof: 'script', byScript: true };
    }
    if (!written.fallback?.length) throw new Failure('script_failed', `The script could not start: ${obstacle}`);
    progress.log(`The script could not start (${obstacle}), so the steps are done on the screen`);
    let result: ActionResult = { proof: 'none' };
    for (const [i, inner] of written.fallback.entries()) {
      const { found = result.found, proof } = await performInner(inner, written.fallback.slice(i + 1));
      result = { found, proof: inner.action === 'expect' ? strongest(result.proof, proof) : proof };
    }
    return result;
  },
};
