// The tutorial is followed from top to bottom, with its own commands.
import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { endTied, spawnTied } from '@reprise/engine/desktop/children';
import { expect, onTestFinished, test } from 'vitest';
import { startTestDesktop } from './support/desktop.ts';
import { addGuest } from './support/guests.ts';
import { blocks } from './support/manual.ts';
import { createPerson } from './support/person.ts';
import { freePort } from './support/product.ts';
import { until } from './support/wait.ts';

const PAGE = 'docs/tutorial.md';
const CLONE = fileURLToPath(new URL('..', import.meta.url));
const LIST = 'party/guests.txt';

test('the tutorial works as it is written', async () => {
  const [start, prepare, record, parameter, curl, loop, ci, ...others] = blocks(PAGE, 'sh');
  const [steps, guests] = blocks(PAGE, '');
  expect(others).toEqual([]);

  const desktop = await startTestDesktop({ width: 1024, height: 768 });
  onTestFinished(() => desktop.closeApps().finally(desktop.stop));
  const port = await freePort();
  const env = { ...desktop.env, REPRISE_HOME: join(desktop.home, '.local/share/reprise'), REPRISE_PORT: `${port}` };

  // Each block gets a shell of its own, with the alias and the folder that the reader's terminal has by then.
  const alias = prepare.split('\n')[0];
  const bash = (script: string) => ['-O', 'expand_aliases', '-ec', script.replaceAll(':7377', `:${port}`)];
  const inFolder = (folder: string, block: string) => bash(`${alias}\ncd ~/${folder}\n${block}`);
  const run = (args: string[], variables = {}) =>
    promisify(execFile)('bash', args, { env: { ...env, ...variables }, cwd: CLONE }).then(
      ({ stdout }) => stdout,
      (error) => expect.fail(`${error.message}\n${error.stdout}`),
    );
  function leaveRunning(args: string[]) {
    const child = spawnTied('bash', args, { env, cwd: CLONE, stdio: ['ignore', 'pipe', 'pipe'] });
    onTestFinished(() => endTied(child));
    let printed = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
    const prints = (text: string) =>
      until(text, () => printed.includes(text), 60_000).catch(() => expect(printed).toContain(text));
    return { child, prints };
  }

  // The demo would build over the bundle that other tests are using; daemon/install.test.ts runs it in a fresh clone.
  const daemon = leaveRunning(bash(start.replace('npm run demo\n', '').replaceAll('npx reprise', 'dist/reprise.js')));
  await daemon.prints('Reprise serves');
  leaveRunning(bash(`${prepare}wait`));
  await desktop.place(/guests\.txt/);

  const recorder = leaveRunning(inFolder('party', record));
  await recorder.prints('Recording.');
  await addGuest(desktop, createPerson(desktop), LIST);
  process.kill(-recorder.child.pid, 'SIGINT');
  await recorder.prints('Saved as version 1');
  // On a busy machine the recorder may word the other steps differently, but this check must be learned.
  await recorder.prints(/Expect .*/.exec(steps)[0]);

  await run(inFolder('party', parameter));
  expect(await run(inFolder('party', curl))).toContain('"status":"passed"');
  await run(inFolder('party', loop));
  expect(desktop.read(LIST)).toBe(guests);

  // CI is another user's checkout, with no daemon and no display.
  await desktop.closeApps();
  await endTied(daemon.child);
  for (const name of ['tasks', 'names.csv'])
    cpSync(join(desktop.home, 'party', name), join(desktop.home, 'runner/checkout', name), { recursive: true });
  const runner = { HOME: join(desktop.home, 'runner'), REPRISE_HOME: '', DISPLAY: '' };
  expect(await run(inFolder('checkout', ci), runner)).toContain('1 of 1 task passed.');
  expect(desktop.read(`runner/${LIST}`)).toBe('Guests\nDogwood\nElm\n');
  expect(desktop.read('runner/checkout/junit.xml')).toContain('failures="0"');
  expect(desktop.read('runner/checkout/report.html')).toContain('Add all guests');
});
