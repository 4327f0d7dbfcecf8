// Times listing and starting runs on two daemons side by side: one with 100 runs stored, one with 100,000.
// Usage: npm run scale

import { startTestDesktop } from '../support/desktop.ts';
import { copyLastRun } from '../support/many-runs.ts';
import { startProduct } from '../support/product.ts';

const SIZES = [100, 100_000];
const ROUNDS = 100;
const MOST = 2;

const desktop = await startTestDesktop({ width: 800, height: 600 });
const sides = [];
try {
  for (const size of SIZES) {
    const product = await startProduct(desktop);
    const task = await product.create({ name: 'Pause', steps: Array(10).fill({ action: 'wait', ms: 0 }) });
    await product.play(task);
    await product.stop();
    copyLastRun(product.home, size - 1);
    await product.start();
    sides.push({ product, task });
  }

  const works = {
    'list runs': ({ product }) => product.get('/runs?limit=50'),
    "list a task's runs": ({ product }) => product.get('/runs?limit=50&task=Pause'),
    'list failed runs': ({ product }) => product.get('/runs?limit=5&status=failed'),
    'list the oldest runs': ({ product }) => product.get('/runs?limit=50&cursor=60'),
    'list tasks': ({ product }) => product.get('/tasks'),
    'start a run': ({ product, task }) => product.submit(task, {}, { 'idempotency-key': crypto.randomUUID() }),
    'do a run': ({ product, task }) => product.play(task),
  };
  console.log(
    `median of ${ROUNDS}, in ms`.padEnd(24),
    ...SIZES.map((size) => `${size} runs`.padStart(12)),
    'ratio'.padStart(7),
  );
  for (const [name, work] of Object.entries(works)) {
    const times: number[][] = sides.map(() => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [i, side] of sides.entries()) {
        const since = performance.now();
        const answer = await work(side);
        times[i].push(performance.now() - since);
        if (answer.status === 'queued') await side.product.ended(answer);
      }
    }
    const [few, many] = times.map((all) => all.sort((a, b) => a - b)[ROUNDS / 2]);
    console.log(
      name.padEnd(24),
      ...[few, many].map((ms) => ms.toFixed(1).padStart(12)),
      (many / few).toFixed(2).padStart(7),
    );
    if (many / few > MOST) process.exitCode = 1;
  }
} finally {
  for (const { product } of sides) await product.stop();
  await desktop.stop();
}
