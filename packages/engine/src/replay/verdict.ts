import type { Step } from '@reprise/schema';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { RunContext } from './run-context.ts';
import type { Assistant } from './types.ts';

/** Asks the assistant whether a step, or else the whole task, succeeded. It says whether it got a yes, and throws at a no. */
export async function confirmedByAssistant(
  progress: Progress,
  run: RunContext,
  assistant: Assistant | undefined,
  step?: Step,
): Promise<boolean> {
  if (!assistant || !run.options.verify || run.options.dryRun) return false;
  const verdict = await assistant.judge(progress, () => run.desktop.display.screen.capture(), step);
  if (verdict && !verdict.passed) {
    const subject = step ? 'the step' : 'the task';
    throw new Failure('expectation_failed', `Claude judged that ${subject} did not succeed: ${verdict.reason}`);
  }
  return verdict !== undefined;
}
