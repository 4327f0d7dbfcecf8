export const ROUNDS = Number(process.env.ROUNDS ?? 7);

export interface Row {
  work: string;
  ours: string;
  beside?: string;
  result: string;
  target: string;
  met: boolean;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

const figure = (value: number) => value.toFixed(value < 20 ? 1 : 0);
export const spread = (values: number[], unit = 'ms') =>
  `${figure(median(values))} ${unit} (${figure(Math.min(...values))}–${figure(Math.max(...values))})`;

export async function timed(work: () => Promise<unknown>) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Takes turns, so that the machine's moods hit all alike. Each contender gives its time; a first round warms up. */
export async function sideBySide<Name extends string>(
  contenders: Record<Name, () => Promise<number>>,
  rounds = ROUNDS,
) {
  const names = Object.keys(contenders) as Name[];
  const times = Object.fromEntries(names.map((name) => [name, [] as number[]])) as Record<Name, number[]>;
  for (let round = 0; round <= rounds; round++) {
    for (const name of names) {
      const ms = await contenders[name]();
      if (round) times[name].push(ms);
    }
  }
  return times;
}

/** The first delay with which `passes` holds three times running. */
export async function leastDelay(delays: number[], passes: (delay: number) => Promise<boolean>) {
  for (const delay of delays) if ((await passes(delay)) && (await passes(delay)) && (await passes(delay))) return delay;
  return undefined;
}

export function within(work: string, ours: number[], name: string, theirs: number[], times: number): Row {
  const ratio = median(ours) / median(theirs);
  return {
    work,
    ours: spread(ours),
    beside: `${name}: ${spread(theirs)}`,
    result: `${ratio.toFixed(2)}×`,
    target: `within ${times}×`,
    met: ratio <= times,
  };
}

/** From the request to the answer that the run has passed. */
export async function timeRun(product, task, body = {}) {
  let run: Awaited<ReturnType<typeof product.play>>;
  const ms = await timed(async () => {
    run = await product.play(task, body);
  });
  if (run.status !== 'passed') throw new Error(`${task.name}: ${run.error?.message}`);
  if (process.env.STEPS)
    console.error(Math.round(ms), run.durationMs, run.steps.map((step) => step.durationMs).join(' '));
  return ms;
}
