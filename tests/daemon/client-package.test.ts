// `reprise/client` as an outside project gets it. install.test.ts has npm itself install the package, which is slow.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startTestDesktop } from '../support/desktop.ts';
import { blocks } from '../support/manual.ts';
import { startProduct, TOKEN } from '../support/product.ts';
import { pause, SMALL } from './common.ts';

const MISUSE = `
import { createClient, hasEnded, RefusedError, type Run } from 'reprise/client';
const client = createClient({ url: '' });
const run: Run = await client.runs.get('id');
// @ts-expect-error
run.status = 'sleeping';
// @ts-expect-error
await client.runs.start('Task', { params: 1 });
for await (const event of client.events.ofRun('id')) {
  // @ts-expect-error
  event.type = 'run.slept';
}
console.log(hasEnded(run), RefusedError);
`;

const project = mkdtempSync(join(tmpdir(), 'reprise-client-'));
const run = (command: string, args: string[], env = process.env) =>
  promisify(execFile)(command, args, { cwd: project, env }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });

beforeAll(async () => {
  const { files, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const installed = join(project, 'node_modules/reprise');
  mkdirSync(installed, { recursive: true });
  await run('cp', ['-r', ...['package.json', ...files].map((file) => resolve(file)), installed]);
  for (const name of [...Object.keys(dependencies), '@types/node']) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link);
  }
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  writeFileSync(join(project, 'example.ts'), blocks('docs/api.md', 'ts')[0]);
  writeFileSync(join(project, 'misuse.ts'), MISUSE);
});

afterAll(() => rmSync(project, { recursive: true }));

test("the manual's example compiles and runs, and misuse does not compile", async () => {
  const options = '--strict --module nodenext --target es2022 --types node'.split(' ');
  await run(resolve('node_modules/.bin/tsc'), [...options, 'example.ts', 'misuse.ts']);

  const desktop = await startTestDesktop(SMALL);
  const product = await startProduct(desktop);
  onTestFinished(() => product.stop().finally(desktop.stop));
  await product.create(pause(0, { name: 'Save a note', params: { file: {} } }));
  const { stdout } = await run(process.execPath, ['example.js'], { REPRISE_URL: product.url, REPRISE_TOKEN: TOKEN });
  expect(stdout).toMatch(/^1 run.queued\n.*step.finished\n\d+ run.finished\npassed/s);
});

test("a web page's bundle needs nothing of Node", async () => {
  const { outputFiles } = await build({
    entryPoints: [join(project, 'misuse.ts')],
    bundle: true,
    format: 'esm',
    platform: 'browser',
    write: false,
  });
  expect(outputFiles[0].text).toContain('await fetch(');
});
