// Sends runs to a pool of three real desktops while it kills daemons, workers and Redis, then asks the apps what was done.
// Usage: npm run soak -- [--runs 1000] [--kill-every 40]
import { parseArgs } from 'node:util';
import type { Run } from '@reprise/schema';
import { sleep, startTestDesktop, until } from '../support/desktop.ts';
import { childOf, residentMb } from '../support/processes.ts';
import { startProduct } from '../support/product.ts';
import { startReceiver } from '../support/receiver.ts';
import { startRedis } from '../support/redis.ts';
import { marksOn, openTerminal, tallyTask } from '../support/tally.ts';

const IN_FLIGHT = 12;
const RUN_PATIENCE_MS = 180_000;
const MEMORY_GROWTH = 1.15;

const { values } = parseArgs({
  options: { runs: { type: 'string', default: '1000' }, 'kill-every': { type: 'string', default: '40' } },
});
const [total, killEvery] = [Number(values.runs), Number(values['kill-every'])];
if (!(total >= 1 && killEvery >= 1)) throw new Error('--runs and --kill-every take a number, from 1');

/** A fault cuts off the run on its desktop, two isolated ones, and one that its daemon owns on another desktop. */
const MOST_CUT_OFF = 4;

const LOOP = {
  name: 'Loop',
  params: { mark: {} },
  steps: [
    { action: 'set', as: 'parts', value: ['a', 'b'] },
    {
      action: 'each',
      in: 'parts',
      as: 'part',
      steps: [{ action: 'script', run: 'echo "$1" >> ~/tally', args: ['{{mark}}.{{part}}'] }],
    },
  ],
};

/** The status that a webhook told of, by the run's id. */
const told = new Map<string, string>();
const receiver = await startReceiver();
let messages = 0;
receiver.answer = () => {
  const { data } = JSON.parse(receiver.calls.pop().body);
  if (++messages % 50 === 0) return [503];
  told.set(data.id, data.status);
  return [204];
};

const redis = await startRedis();
const machines = await Promise.all(
  ['steady', 'east', 'west'].map(async (name) => {
    const desktop = await startTestDesktop({ width: 800, height: 600 });
    const product = await startProduct(desktop, {
      REPRISE_REDIS_URL: redis.url,
      REPRISE_DESKTOP: name,
      REPRISE_POOLS: 'soak',
    });
    await openTerminal(desktop);
    await product.must(201, 'POST', '/webhooks', { url: receiver.url });
    for (const task of [tallyTask('Tally'), LOOP]) await product.create(task);
    return { name, desktop, product };
  }),
);
// This one is never killed, because a restart would hide a leak.
const [steady, east, west] = machines;

const restart =
  ({ product }: typeof east, signal: NodeJS.Signals) =>
  async () => {
    await product.stop(signal);
    await product.start();
  };
const FAULTS = {
  'kill -9 of a daemon': restart(east, 'SIGKILL'),
  'kill -9 of Redis': () =>
    redis
      .kill()
      .then(() => sleep(300))
      .then(redis.start),
  'kill -9 of another daemon': restart(west, 'SIGKILL'),
  'kill -9 of a worker': async () => process.kill(childOf(east.product.pid, /worker\.js/), 'SIGKILL'),
  'SIGTERM to a daemon': restart(west, 'SIGTERM'),
};

const ended = new Map<string, Run | undefined>();
const memory: Record<string, number[]> = { daemon: [], worker: [] };
let [sent, faults] = [0, 0];

/** Like a pipeline, it asks again with the same key until it has an ended run. */
async function client() {
  while (sent < total) {
    const { product } = machines[sent % machines.length];
    const [task, isolated] = [sent % 10 === 0 ? 'Tally' : 'Loop', sent % 50 === 1];
    const mark = `m${sent++}`;
    const request = { params: { mark }, pool: 'soak', isolated, evolve: false, stepTimeoutMs: 10_000 };
    const asking = () =>
      product.must(200, 'POST', `/tasks/${task}/runs?wait=true`, request, { 'idempotency-key': mark });
    const patience = sleep(RUN_PATIENCE_MS).then(() => undefined);
    ended.set(mark, await Promise.race([until(mark, asking, RUN_PATIENCE_MS).catch(() => undefined), patience]));
    memory.daemon.push(residentMb(steady.product.pid));
    memory.worker.push(residentMb(childOf(steady.product.pid, /worker\.js/)));
  }
}

async function havoc() {
  const kinds = Object.entries(FAULTS);
  while (ended.size < total) {
    await sleep(100);
    if (ended.size < (faults + 1) * killEvery || sent === total) continue;
    const [name, cause] = kinds[faults++ % kinds.length];
    console.log(`${ended.size} of ${total} ended: ${name}`);
    await cause();
  }
}

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
const tallied = (words: string[]) =>
  [...new Set(words)].map((word) => `${words.filter((it) => it === word).length} ${word}`).join(', ');

async function judge() {
  const untold = () => [...ended.values()].filter((run) => run && told.get(run.id) !== run.status).length;
  await until('the last webhooks', () => !untold(), RUN_PATIENCE_MS).catch(() => {});
  await sleep(1000);
  const marksOf = (mark: string, run: Run) => (run.taskName === 'Loop' ? [`${mark}.a`, `${mark}.b`] : [mark]);
  const marks = machines.flatMap(({ desktop }) => marksOn(desktop));
  const runs = [...ended];
  const doneOn = new Map(machines.flatMap(({ name, desktop }) => marksOn(desktop).map((mark) => [mark, name])));
  const stored = await Promise.all(
    machines.map(async ({ product }) =>
      (await product.get('/tasks')).items.reduce((sum, { runCount }) => sum + runCount, 0),
    ),
  );
  const growth = Object.entries(memory).map(([name, samples]) => {
    const [early, late] = [samples.slice(total / 4, total / 2 + 1), samples.slice((total * 3) / 4)].map(median);
    console.log(
      `memory of the steady ${name}: ${early.toFixed(0)} MB in the second quarter, ${late.toFixed(0)} MB in the last`,
    );
    return late / early;
  });
  console.log(
    `runs: ${tallied(runs.map(([, run]) => (run ? [run.status, run.error?.code].filter((it, i, all) => it && all.indexOf(it) === i).join(': ') : 'unfinished')))}`,
  );
  console.log(`marks: ${tallied([...doneOn.values()].map((name) => `on ${name}`))}`);
  const faulty = {
    'done twice': marks.length - new Set(marks).size,
    'garbled marks': marks.filter((mark) => !ended.has(mark.replace(/\.[ab]$/, ''))).length,
    'passed, but not done on that desktop': runs.filter(
      ([mark, run]) => run?.status === 'passed' && marksOf(mark, run).some((it) => doneOn.get(it) !== run.desktop),
    ).length,
    'left unfinished': runs.filter(([, run]) => !run).length,
    'ended, but no webhook told of it': untold(),
    'runs stored beyond those sent': Math.abs(stored.reduce((sum, count) => sum + count) - total),
    'not passed, beyond those that a fault cuts off': Math.max(
      0,
      runs.filter(([, run]) => run?.status !== 'passed').length - MOST_CUT_OFF * faults,
    ),
    'processes whose memory grew': growth.filter((ratio) => ratio > MEMORY_GROWTH).length,
  };
  for (const [name, count] of Object.entries(faulty)) console.log(`${count ? 'FAILED' : 'ok    '}  ${name}: ${count}`);
  return Object.values(faulty).every((count) => count === 0);
}

let passed = false;
try {
  const since = performance.now();
  await Promise.all([havoc(), ...Array.from({ length: IN_FLIGHT }, client)]);
  console.log(`\n${total} runs and ${faults} faults in ${((performance.now() - since) / 1000).toFixed(0)} s`);
  passed = await judge();
} finally {
  for (const { product, desktop } of machines) await product.stop().then(desktop.closeApps).finally(desktop.stop);
  await redis.kill();
  receiver.close();
}
process.exit(passed ? 0 : 1);
