// Prints the benchmark's table. Words on the command line pick its parts; ROUNDS sets the rounds, and STEPS=1 shows each step's time.
import { cpus } from 'node:os';
import { startTestDesktop } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { startProduct } from '../support/product.ts';
import { idle, latency, list } from './daemon.ts';
import { loops, tableLoop } from './loops.ts';
import { native } from './native.ts';
import { recording } from './recording.ts';
import { rows } from './rows.ts';
import { treeless } from './treeless.ts';
import { typing } from './typing.ts';
import { web } from './web.ts';

const PARTS = { native, web, treeless, latency, rows, loops, table: tableLoop, list, typing, recording, idle };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part called ${unknown}; there are ${Object.keys(PARTS).join(', ')}`);

const desktop = await startTestDesktop({ width: 1920, height: 1080 });
const product = await startProduct(desktop);
try {
  console.log(
    `${cpus().length} × ${cpus()[0].model}, Node ${process.version}. Medians, with the least and the most.\n`,
  );
  console.log('| Work | Reprise | Beside | Result | Target | Met |\n|---|---|---|---|---|---|');
  for (const name of chosen) {
    for (const { work, ours, beside = '', result, target, met } of await PARTS[name]({
      desktop,
      product,
      person: createPerson(desktop),
    })) {
      console.log(`| ${[work, ours, beside, result, target, met ? 'yes' : '**no**'].join(' | ')} |`);
    }
    await desktop.closeApps();
  }
} finally {
  await product.stop();
  await desktop.stop();
}
