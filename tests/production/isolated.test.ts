// Runs on throw-away desktops.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectPassed, handWritten, openChromium, useStage } from '../replay/stage.ts';
import { CHROMIUM_FLAGS } from '../support/desktop.ts';
import { childOf, isRunning, processesWith } from '../support/processes.ts';
import { until } from '../support/wait.ts';

const stage = useStage();
const ISOLATED = { isolated: true };

/** Leaves behind processes that have nothing to do with the screen: one has left its session, and one its environment. */
const LINGER = {
  action: 'script',
  run: 'setsid sleep 600 >/dev/null 2>&1 & echo $! > lingering; env -i sleep 600 >/dev/null 2>&1 & echo $! >> lingering',
};
const lingering = () => stage.desktop.read('lingering').trim().split(/\s+/).map(Number);
const leftFolders = () => readdirSync(stage.desktop.env.TMPDIR).filter((name) => name.startsWith('reprise-run-'));

test("its browser does not join the one on the user's desktop, and nothing of it is left", async () => {
  const { desktop, product, site } = stage;
  site.pages['/'] = ['Mine', ''];
  site.pages['/other'] = ['Other', ''];
  await openChromium(stage, 'Mine');
  const profile = readdirSync(desktop.env.TMPDIR).find((name) => name.startsWith('profile-'));
  const args = [...CHROMIUM_FLAGS, `--user-data-dir=${desktop.env.TMPDIR}/${profile}`];
  const steps = [
    { action: 'window', app: 'chromium', args, url: `${site.url}/other` },
    { action: 'expect', text: 'Other' },
    LINGER,
  ];
  expectPassed(await product.play(await handWritten(stage, steps), ISOLATED));
  expect((await desktop.windows()).map(({ title }) => title)).toEqual([expect.stringMatching(/^Mine/)]);
  await until('its processes to end', () => ![...lingering(), ...processesWith(`${site.url}/other`)].some(isRunning));
  expect(leftFolders()).toEqual([]);
});

test('a crash of the worker leaves nothing either, and the run is not repeated', async () => {
  const { desktop, product } = stage;
  desktop.write('lingering', '');
  const run = await product.submit(await handWritten(stage, [LINGER, { action: 'wait', ms: 60_000 }]), ISOLATED);
  await until('the script', async () => (await product.get(`/runs/${run.id}`)).steps[1].status === 'running');
  expect(isRunning(lingering()[0])).toBe(true);
  process.kill(childOf(product.pid, /worker\.js/), 'SIGKILL');
  expect((await product.ended(run)).status).toBe('interrupted');
  await until('all of it to go', () => !lingering().some(isRunning) && !leftFolders().length);
  await product.healthy();
});

test("two go on at once, beside a run on the user's desktop, and a third waits", async () => {
  const { desktop, product } = stage;
  const task = await handWritten(stage, [{ action: 'expect', file: 'gate' }]);
  const runs = [];
  for (const request of [ISOLATED, ISOLATED, ISOLATED, {}]) runs.push(await product.submit(task, request));
  const statuses = async () =>
    (await Promise.all(runs.map(({ id }) => product.get(`/runs/${id}`)))).map(({ steps }) => steps[0].status).join();
  await until('three runs', async () => (await statuses()) === 'running,running,pending,running');
  await product.request('POST', `/runs/${runs[0].id}/cancel`);
  desktop.write('gate', '');
  expect((await Promise.all(runs.map(product.ended))).map(({ status }) => status)).toEqual([
    'cancelled',
    'passed',
    'passed',
    'passed',
  ]);
});
