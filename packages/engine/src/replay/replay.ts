import type { Desktop } from '../desktop/ports/desktop.ts';
import type { LocatorSet } from '../locate/table.ts';
import { Artifacts } from './artifacts.ts';
import { Interpreter } from './interpreter.ts';
import { RunContext } from './run-context.ts';
import { errorOf } from './run-error.ts';
import { RunScreenshots } from './screenshots.ts';
import type { ReplayHooks, ReplayJob, ReplayResult } from './types.ts';

/** Replays a task. It never throws: whatever goes wrong is in the result. */
export async function replay(
  desktop: Desktop,
  { locators, vision }: LocatorSet,
  job: ReplayJob,
  hooks: ReplayHooks,
): Promise<ReplayResult> {
  const halt = new AbortController();
  const signal = AbortSignal.any([hooks.signal, halt.signal]);
  const offered = [...locators, hooks.assistant?.locator];
  const chosen = job.options.locators.flatMap((name) => offered.find((it) => it?.name === name) ?? []);
  const run = new RunContext(desktop, job, chosen, vision, hooks, (reason) => halt.abort(reason));
  const screenshots = hooks.screenshot && new RunScreenshots(desktop.display.screen, desktop.clock, hooks.screenshot);
  const interpreter = new Interpreter(run, hooks, screenshots);
  const artifacts =
    hooks.artifact && job.task.artifacts && !job.options.dryRun ? await Artifacts.begin(run) : undefined;

  let error = await interpreter.performRun(signal);
  await Promise.all([run.close(), screenshots?.close()]);
  try {
    for (const file of (await artifacts?.written()) ?? []) await hooks.artifact?.(file);
  } catch (cause) {
    const { code, message } = errorOf(cause, signal);
    error ??= { code, message: `All steps were done, but the files were not kept. ${message}` };
  }

  const outputs = Object.fromEntries(
    Object.entries(run.scope.outputs).map(([name, it]) => [name, run.secrets.maskValue(it)]),
  );
  if (error) {
    const status = error.code === 'cancelled' ? 'cancelled' : 'failed';
    return { status, error: run.secrets.maskTexts(error), outputs, proof: 'none', fresh: [] };
  }
  const fresh = (await Promise.all(interpreter.fresh)).filter((it) => it !== undefined);
  return { status: 'passed', error, outputs, proof: interpreter.proof, fresh };
}
