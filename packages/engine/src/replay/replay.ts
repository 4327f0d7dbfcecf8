import { fill, type Proof, type RunError, type StepResult, withoutScripts } from '@reprise/schema';
import { NoAnswer } from '../desktop/dbus.ts';
import type { Desktop } from '../desktop/desktop.ts';
import { Failure, messageOf } from '../failure.ts';
import { relativeTo, sameBox } from '../geometry.ts';
import { locatorsFor } from '../locate/locators.ts';
import { Progress } from '../progress.ts';
import { Album } from './album.ts';
import { strongest } from './effects.ts';
import { checkEnding } from './ending.ts';
import { adoptWindow } from './open-app.ts';
import { filled, perform } from './perform.ts';
import type { PlannedStep } from './plan.ts';
import { numberSteps, planSteps } from './plan.ts';
import { type Done, Stage } from './stage.ts';
import type { FreshEvidence, ReplayHooks, ReplayJob, ReplayOutcome } from './types.ts';

const SENDS_INPUT = new Set(['click', 'hover', 'drag', 'scroll', 'type', 'key', 'script']);
const MOST_LOG_LINES = 200;
const LARGEST_FRESH_CROP = 500;

function errorOf(error: unknown, signal: AbortSignal): RunError {
  const cause = signal.aborted ? signal.reason : error;
  if (cause instanceof Failure) return { code: cause.code, message: cause.message };
  if (signal.aborted) return { code: 'cancelled', message: 'The run was cancelled' };
  return cause instanceof NoAnswer
    ? { code: 'app_not_responding', message: 'The app does not respond' }
    : { code: 'internal', message: messageOf(cause) };
}

/** Blanks out the run's secrets in every text of a value, however they were quoted. */
function masker({ task, params }: ReplayJob): <T>(value: T) => T {
  const secrets = Object.entries(params).flatMap(([name, value]) =>
    task.params?.[name]?.secret && value ? [value, JSON.stringify(value).slice(1, -1)] : [],
  );
  const TEXTS = new Set(['message', 'description', 'name', 'near', 'log', 'outputs']);
  const mask = (value: unknown, isText: boolean): unknown => {
    if (typeof value === 'string')
      return isText ? secrets.reduce((text, secret) => text.replaceAll(secret, '•••'), value) : value;
    if (Array.isArray(value)) return value.map((item) => mask(item, isText));
    if (!value || typeof value !== 'object' || Buffer.isBuffer(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mask(item, isText || TEXTS.has(key))]));
  };
  return <T>(value: T) => (secrets.length ? (mask(value, false) as T) : value);
}

/** Replays a task. It never throws: whatever goes wrong is in the outcome. */
export async function replay(desktop: Desktop, job: ReplayJob, hooks: ReplayHooks): Promise<ReplayOutcome> {
  const { task, options } = job;
  const { assistant } = hooks;
  const { screen } = desktop.display;
  const halt = new AbortController();
  const signal = AbortSignal.any([hooks.signal, halt.signal]);
  const mask = masker(job);
  const emit: ReplayHooks['emit'] = (event) => hooks.emit(mask(event));
  const { locators, vision } = locatorsFor(desktop, options.locators, assistant?.locator);
  const stage = new Stage(desktop, job, locators, (reason) => halt.abort(reason));
  const album = new Album(screen, hooks.screenshot);
  const plan = planSteps(task, options);
  const fresh: Promise<FreshEvidence | undefined>[] = [];
  let proof: Proof = 'none';

  async function judge(progress: Progress, planned?: PlannedStep): Promise<boolean> {
    if (!assistant || !options.verify || options.dryRun) return false;
    const verdict = await assistant.judge(
      progress,
      () => screen.capture(),
      planned && {
        ...planned.step,
        description: mask({ description: fill(planned.description, stage.values) }).description,
      },
    );
    if (verdict && !verdict.passed)
      throw new Failure(
        'expectation_failed',
        `Claude judged that ${planned ? 'the step' : 'the task'} did not succeed: ${verdict.reason}`,
      );
    return verdict !== undefined;
  }

  async function carryOut(progress: Progress, planned: PlannedStep): Promise<Done> {
    const { step, order, stepId } = planned;
    if (planned === plan[0] && step.action !== 'window' && order > 1) {
      const earlier = withoutScripts(
        numberSteps(task, options)
          .slice(0, order - 1)
          .map((it) => it.step),
      ).findLast((it) => it.action === 'window');
      if (earlier && !earlier.desktop && SENDS_INPUT.has(step.action) && step.action !== 'script')
        adoptWindow(stage, filled(stage, earlier));
    }
    const done = await perform(progress, stage, vision, step);
    if (planned === plan.at(-1)) album.hurry();
    const more = () => new Progress(options.stepTimeoutMs, signal, progress.log);
    const unconfirmed = SENDS_INPUT.has(step.action) && !done.skipped && strongest(done.proof, 'screen') === 'screen';
    if (unconfirmed && (await judge(more(), planned))) done.proof = 'claude';
    proof =
      SENDS_INPUT.has(step.action) && !done.skipped
        ? done.proof
        : step.action === 'expect'
          ? strongest(proof, done.proof)
          : proof;

    const { found, origin } = done;
    const recorded = 'target' in step && step.target?.image ? step.target.box : undefined;
    if (
      options.evolve &&
      recorded &&
      found?.confidence === 'high' &&
      origin &&
      Math.max(found.box.width, found.box.height) <= LARGEST_FRESH_CROP
    ) {
      const box = relativeTo(found.box, origin);
      if (!sameBox(box, recorded))
        fresh.push(
          album.cut(order, found.box).then(
            (png) => png && { stepId, box, png },
            () => undefined,
          ),
        );
    }
    if (planned === plan.at(-1) && !options.dryRun && order === numberSteps(task, options).length) {
      await checkEnding(more(), stage);
      if (task.successCriteria && (await judge(more()))) proof = strongest(proof, 'claude');
    }
    return done;
  }

  async function run(planned: PlannedStep): Promise<RunError | null> {
    const { order, stepId } = planned;
    const description = fill(planned.description, stage.values);
    const began = performance.now();
    const log: string[] = [];
    let over = false;
    const progress = new Progress(options.stepTimeoutMs, signal, (message) => {
      if (!over && log.length < MOST_LOG_LINES && log.push(message)) emit({ type: 'step.log', stepId, order, message });
    });
    emit({ type: 'step.started', stepId, order, description });
    stage.beforeInput = () => album.take(order);
    if (!SENDS_INPUT.has(planned.step.action)) album.take(order);

    const result: Partial<StepResult> = await carryOut(progress, planned).then(
      ({ skipped, found, byScript, proof }) => ({
        status: skipped ? 'skipped' : 'passed',
        locator: byScript ? 'script' : (found?.locator ?? null),
        confidence: byScript ? 'high' : (found?.confidence ?? null),
        box: found?.box,
        proof,
        verified: strongest(proof, 'screen') !== 'screen',
      }),
      (cause: unknown) => {
        const error = errorOf(cause, signal);
        const candidates = cause instanceof Failure && cause.candidates.length ? cause.candidates : undefined;
        return { status: error.code === 'cancelled' ? 'cancelled' : 'failed', error, candidates };
      },
    );
    over = true;
    album.take(order);
    if (result.error || planned === plan.at(-1)) album.take(order + 1);
    const screenshots = { before: Album.nameBefore(order), after: Album.nameBefore(order + 1) };
    const blank = {
      status: 'failed',
      locator: null,
      confidence: null,
      verified: false,
      proof: 'none',
      error: null,
    } as const;
    emit({
      type: 'step.finished',
      stepId,
      order,
      description,
      ...blank,
      ...result,
      log,
      screenshots,
      durationMs: Math.round(performance.now() - began),
    });
    return result.error ?? null;
  }

  // The first step need not wait for this. A failure shows when a step asks for the input.
  if (!options.dryRun && plan[0]?.step.action === 'window') stage.input().catch(() => {});
  let error: RunError | null = null;
  for (const planned of plan) {
    error = signal.aborted ? errorOf(undefined, signal) : await run(planned);
    if (error) break;
  }
  await Promise.all([stage.close(), album.close()]);
  const evidence = (await Promise.all(fresh)).filter((it) => it !== undefined);
  const status = error ? (error.code === 'cancelled' ? 'cancelled' : 'failed') : 'passed';
  return mask({ status, error, outputs: stage.outputs, proof: error ? 'none' : proof, fresh: error ? [] : evidence });
}
