// What the daemon and the command line cost by themselves.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { childrenOf, residentMb } from '../support/processes.ts';
import type { Product } from '../support/product.ts';
import { sleep } from '../support/wait.ts';
import { median, type Row, sideBySide, spread, timed, within } from './measure.ts';

const REST_S = 40;
const IDLE_S = 20;
const TICKS_A_SECOND = 100;

async function firstStep(product: Product, work: string, request: object, rounds: number, mostMs: number) {
  const task = await product.create({ name: work, steps: [{ action: 'wait', ms: 1 }] });
  const { socket } = await product.subscribe('/events');
  async function untilFirstStep() {
    let submitted: Promise<{ id: string }>;
    const ms = await timed(async () => {
      const started = new Promise<void>((resolve) =>
        socket.on('message', (data) => JSON.parse(data).type === 'step.started' && resolve()),
      );
      submitted = product.submit(task, request);
      await started;
    });
    socket.removeAllListeners('message');
    await product.ended(await submitted);
    await sleep(100);
    return ms;
  }
  const { ours } = await sideBySide({ ours: untilFirstStep }, rounds);
  socket.close();
  await once(socket, 'close');
  return [
    {
      work,
      ours: spread(ours),
      result: `${median(ours).toFixed(0)} ms`,
      target: `under ${mostMs} ms`,
      met: median(ours) < mostMs,
    },
  ];
}

export const latency = ({ product }): Promise<Row[]> =>
  firstStep(product, '`POST` to the first `step.started`', {}, 21, 50);

export const isolated = ({ product }): Promise<Row[]> =>
  firstStep(product, 'An isolated run, from `POST` to the first `step.started`', { isolated: true }, 7, 1500);

/** A page that several processes share, such as Node's own code, is divided among them. */
const proportionalMb = (pid: number) =>
  Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1]) / 1024;

/** Measured after work, not after a fresh start. */
export async function idle({ product }): Promise<Row[]> {
  await sleep(REST_S * 1000);
  const pids = [product.pid, ...childrenOf(product.pid)];
  const sum = (measure: (pid: number) => number) => pids.reduce((total, pid) => total + measure(pid), 0);
  const ticks = (pid: number) => {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return Number(fields[11]) + Number(fields[12]);
  };
  const before = sum(ticks);
  await sleep(IDLE_S * 1000);
  const [percent, mb] = [(100 * (sum(ticks) - before)) / TICKS_A_SECOND / IDLE_S, sum(residentMb)];
  const ours = `${pids.map((pid) => residentMb(pid).toFixed(0)).join(' + ')} MB resident, ${sum(proportionalMb).toFixed(0)} MB with shared pages divided`;
  return [
    {
      work: 'The idle daemon, Redis and worker',
      ours,
      result: `${mb.toFixed(0)} MB, ${percent.toFixed(1)} %`,
      target: '180 MB and under 1 %',
      met: mb <= 180 && percent < 1,
    },
  ];
}

export async function list({ product }) {
  const bare = () => promisify(execFile)(process.execPath, ['-e', '0'], { env: product.env });
  const times = await sideBySide({ ours: () => timed(() => product.cli('list')), node: () => timed(bare) }, 15);
  return [within('`reprise list`', times.ours, '`node -e 0`', times.node, 4)];
}
