// npm run sweep -- [--gallery PATTERN] [--only PATTERN] [--most N] [--seed N] [--drift a,b] [--shots DIR]
import { parseArgs } from 'node:util';
import type { Drift } from './drifts.ts';
import { NATIVE_GALLERIES } from './galleries/native.ts';
import { WEB_GALLERIES } from './galleries/web.ts';
import { type Result, startSweep } from './trial.ts';

const LEAST_FOUND = 0.99;

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { gallery: text, only: text, most: text, seed: text, drift: text, shots: text },
});
const wanted = new RegExp(values.gallery ?? '');
const galleries = [...NATIVE_GALLERIES, ...WEB_GALLERIES].filter(({ toolkit, name }) =>
  wanted.test(`${toolkit} ${name}`),
);
const { sweep, stop } = await startSweep({
  seed: Number(values.seed ?? 1),
  most: values.most ? Number(values.most) : undefined,
  only: values.only ? new RegExp(values.only, 'i') : undefined,
  drifts: values.drift?.split(',') as Drift[],
  shots: values.shots,
});

const byToolkit = new Map<string, Result[]>();
let unswept = 0;
for (const gallery of galleries) {
  const began = Date.now();
  try {
    const results = await sweep(gallery);
    byToolkit.set(gallery.toolkit, [...(byToolkit.get(gallery.toolkit) ?? []), ...results]);
    console.log(
      `${gallery.toolkit}, ${gallery.name}: ${results.length} controls in ${Math.round((Date.now() - began) / 1000)} s`,
    );
    for (const [i, { control, step, readsWell, verdict, misses }] of results.entries()) {
      if (verdict === 'found' && readsWell) continue;
      console.log(
        `  ${i} ${verdict === 'found' ? 'reads badly' : verdict}: ${control.kind} "${control.words}" -> ${step ?? 'no step'}`,
      );
      for (const miss of misses) console.log(`      ${miss}`);
    }
  } catch (error) {
    unswept++;
    console.log(`${gallery.toolkit}, ${gallery.name}: not swept: ${error.message}`);
  }
}
await stop();

const all = [...byToolkit.values()].flat();
const count = (results: Result[], verdict: string) => results.filter((it) => it.verdict === verdict).length;
console.log('\n| Toolkit | Controls | Found | Stopped | Wrong | Steps that read badly |\n|---|---|---|---|---|---|');
for (const [toolkit, results] of [...byToolkit, ['All', all] as const]) {
  const verdicts = ['found', 'stopped', 'wrong'].map((it) => count(results, it));
  console.log(
    `| ${[toolkit, results.length, ...verdicts, results.filter((it) => it.readsWell === false).length].join(' | ')} |`,
  );
}
process.exit(unswept || count(all, 'wrong') || count(all, 'found') < LEAST_FOUND * all.length ? 1 : 0);
