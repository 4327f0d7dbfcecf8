// Draining a queue of one-step runs, which have gathered behind a run that waits.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '@reprise/schema';
import type { Product } from '../support/product.ts';
import { median, type Row, spread } from './measure.ts';

const RUNS = 300;
const DRAINS = 3;

async function drain(product: Product, blocker: { id: string }, task: { id: string }) {
  const blocking = await product.submit(blocker);
  const queued: Run[] = [];
  for (let i = 0; i < RUNS; i++) queued.push(await product.submit(task));
  const began = performance.now();
  await product.request('POST', `/runs/${blocking.id}/cancel`);
  await product.ended(queued.at(-1));
  const perSecond = RUNS / ((performance.now() - began) / 1000);
  for (const run of queued) {
    const events = await product.events(run);
    const counts = ['run.started', 'step.started'].map((type) => events.filter((it) => it.type === type).length);
    if (String(counts) !== '1,1' || events.at(-1).status !== 'passed')
      throw new Error(`The run ${run.id} did not pass exactly once`);
  }
  return { perSecond, ids: queued.map(({ id }) => id) };
}

function picturesRow(home: string, runIds: string[]): Row {
  const folders = runIds.map((id) => join(home, 'screenshots', id));
  const files = folders.flatMap((dir) => readdirSync(dir).map((name) => statSync(join(dir, name))));
  const stored = [...new Map(files.map(({ ino, size }) => [ino, size])).values()];
  const kilobytes = stored.reduce((sum, size) => sum + size, 0) / 1024;
  return {
    work: `The screenshots of ${runIds.length} runs on a still screen`,
    ours: `${files.length} screenshots`,
    result: `${stored.length} stored, ${kilobytes.toFixed(0)} kB`,
    target: 'each picture once',
    met: stored.length === 1,
  };
}

export async function queue({ product }: { product: Product }): Promise<Row[]> {
  const blocker = await product.create({ name: 'Hold the queue', steps: [{ action: 'wait', ms: 600_000 }] });
  const task = await product.create({ name: 'One step', steps: [{ action: 'wait', ms: 1 }] });
  const drains = [];
  for (let i = 0; i < DRAINS; i++) drains.push(await drain(product, blocker, task));
  const rates = drains.map(({ perSecond }) => perSecond);
  return [
    {
      work: `Draining a queue of ${RUNS} one-step runs`,
      ours: spread(rates, 'a second'),
      result: `${median(rates).toFixed(0)} a second, each granted once`,
      target: '50 a second',
      met: median(rates) >= 50,
    },
    picturesRow(
      product.home,
      drains.flatMap(({ ids }) => ids),
    ),
  ];
}
