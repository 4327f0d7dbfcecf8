// A task of 2,000 steps: how long saving it holds up other requests, and the daemon's memory while it makes the report.
import { readFileSync, writeFileSync } from 'node:fs';
import { LIMITS } from '@reprise/schema';
import { stringify } from 'yaml';
import type { startTestDesktop } from '../support/desktop.ts';
import type { Product } from '../support/product.ts';
import { sleep } from '../support/wait.ts';
import { median, type Row, sideBySide, spread, timed } from './measure.ts';

type Stage = { desktop: Awaited<ReturnType<typeof startTestDesktop>>; product: Product };

const YAML = { 'content-type': 'application/yaml' };

/** Clicks with as much evidence as a recording gives them. */
const clicks = (name: string, label: string) => ({
  name,
  steps: Array.from({ length: LIMITS.steps }, (_, i) => ({
    action: 'click',
    window: { title: 'Untitled 1 - Mousepad' },
    target: {
      role: 'push button',
      name: `${label} ${i}`,
      near: `Row ${i}`,
      image: i.toString(16).padStart(64, '0'),
      box: { x: i % 800, y: 40, width: 90, height: 30 },
      point: { x: 0.5, y: 0.5 },
    },
    effect: { closed: true },
  })),
});

/** The slowest answer of /health, which is asked again and again while the request is under way. */
async function longestStall(product: Product, method: string, path: string, body?: string, headers = {}) {
  let [longest, isDone] = [0, false];
  const authorization = `Bearer ${product.env.REPRISE_TOKEN}`;
  // The answer is not parsed, because that would stall this process.
  const answered = fetch(product.url + path, { method, body, headers: { authorization, ...headers } })
    .then(async (answer) => ({ ok: answer.ok, bytes: await answer.arrayBuffer() }))
    .finally(() => {
      isDone = true;
    });
  while (!isDone) {
    longest = Math.max(longest, await timed(() => product.get('/health')));
    await sleep(5);
  }
  const { ok, bytes } = await answered;
  if (!ok) throw new Error(`${method} ${path}: ${Buffer.from(bytes).toString().slice(0, 500)}`);
  return longest;
}

async function saving({ product }: Stage): Promise<Row[]> {
  const path = `/tasks/${(await product.create(clicks('Large', 'Open'))).id}`;
  let count = 0;
  const another = () => clicks(`Large ${++count}`, 'Open');
  const edited = () => clicks('Large', `Edit ${++count} of`);
  const asYaml = (task: object) => stringify(task, { aliasDuplicateObjects: false });
  const stalls = await sideBySide(
    {
      'a new task as JSON': () => longestStall(product, 'POST', '/tasks', JSON.stringify(another())),
      'every step edited, as JSON': () => longestStall(product, 'PUT', path, JSON.stringify(edited())),
      'every step edited, as YAML': () => longestStall(product, 'PUT', path, asYaml(edited()), YAML),
      'reading it as YAML': () => longestStall(product, 'GET', path, undefined, { accept: 'application/yaml' }),
      'listing its versions': () => longestStall(product, 'GET', `${path}/versions`),
    },
    3,
  );
  return Object.entries(stalls).map(([how, times]) => ({
    work: `\`/health\` beside a 2,000-step task: ${how}`,
    ours: spread(times),
    result: `${median(times).toFixed(0)} ms`,
    target: 'no stall over 100 ms',
    met: median(times) <= 100,
  }));
}

/** The terminal keeps printing, so that the steps' screenshots differ. */
async function report({ desktop, product }: Stage): Promise<Row> {
  const printer = 'while :; do date +%N; sleep 0.02; done';
  await desktop.open('xterm', ['-T', 'Printing', '-e', 'sh', '-c', printer], /^Printing/, [100, 80, 900, 600]);
  const steps = Array.from({ length: LIMITS.steps }, () => ({ action: 'wait', ms: 15 }));
  const run = await product.ended(await product.submit(await product.create({ name: 'Long', steps })));
  if (run.status !== 'passed') throw new Error(`The long run: ${run.error?.message}`);
  // This makes the kernel count the peak anew.
  writeFileSync(`/proc/${product.pid}/clear_refs`, '5');
  const html: string = await product.get(`/runs/${run.id}/report.html`);
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${product.pid}/status`, 'utf8'))?.[1]) / 1024;
  return {
    work: 'The report of a 2,000-step run',
    ours: `a file of ${(html.length / 2 ** 20).toFixed(0)} MB`,
    result: `the daemon at ${peak.toFixed(0)} MB`,
    target: 'under 250 MB',
    met: peak < 250,
  };
}

export const largeTask = async (stage: Stage): Promise<Row[]> => [...(await saving(stage)), await report(stage)];
