import { expect, test } from 'vitest';
import { until } from '../support/wait.ts';
import { claude, ORDERS, openOrders, person, pressed, product, setStage } from './stage.ts';
import { forced, json } from './stand-in.ts';

setStage();

const patient = { evolve: true, verify: false };
/** For runs that are to fail. */
const options = { ...patient, stepTimeoutMs: 2500 };
const repair = (repair: string, controls: object[], dialogTitle = '') =>
  json({ repair, controls, dialogTitle, reason: 'The app changed.' });
const proposal = (task, status: string) =>
  until(
    `a proposal that is ${status}`,
    async () => (await product.get(`/proposals?task=${task.id}&status=${status}`)).items[0],
    120_000,
  );

test('a renamed button is healed, approved, replayed with no model call, and rolled back', async () => {
  await openOrders();
  const task = await product.learn(() => person.click({ name: 'Send order' }), { claude: false, name: 'Send' });
  await openOrders({ button: 'Submit order' });
  claude.answer(repair('retarget', [{ role: 'push button', name: 'Submit order' }]));
  const failed = await product.play(task, options);
  const { id, diff } = await proposal(task, 'pending');
  expect([failed.error.code, pressed(), claude.requests[0].images.length]).toEqual(['target_not_found', undefined, 2]);
  expect(diff).toMatch(/^\+ +name: Submit order$/m);
  await until('its cost', async () => (await product.get(`/runs/${failed.id}`)).costUsd > 0);

  claude.answer();
  expect((await product.play(task, options)).status).toBe('failed');
  expect((await product.cli('proposals')).stdout).toContain(`reprise approve ${id}`);
  expect((await product.cli('approve', id)).code).toBe(0);
  expect((await product.request('POST', `/proposals/${id}/approve`)).json.code).toBe('already_decided');
  const healed = await product.play(task, patient);
  expect([healed.error, healed.usage, pressed(), claude.requests]).toEqual([null, null, 'Submit order\n', []]);
  await proposal(task, 'kept');

  expect((await product.cli('history', 'Send')).stdout).toMatch(/^2 .*Healed/m);
  expect((await product.cli('rollback', 'Send', '1')).code).toBe(0);
  expect((await product.get('/tasks/Send')).steps).toEqual(task.steps);
});

test("a healed target loses the old one's hint and its place among twins", async () => {
  const order = { index: 1, count: 2, digest: '0'.repeat(64) };
  const target = { role: 'push button', name: 'Send order', placeholder: 'Old hint', order };
  const task = await product.create({
    name: 'Twin',
    evolution: 'auto',
    steps: [ORDERS, { action: 'click', target }],
  });
  await openOrders({ button: 'Submit order' });
  claude.answer(repair('retarget', [{ role: 'push button', name: 'Submit order' }]));
  await product.play(task, options);
  await proposal(task, 'approved');
  expect((await product.get('/tasks/Twin')).steps[1].target).toEqual({ role: 'push button', name: 'Submit order' });
});

test('with `auto`, a new dialog is dismissed from the next run on, if it is there', async () => {
  const steps = [ORDERS, { action: 'click', target: { role: 'push button', name: 'Send order' } }];
  const task = await product.create({ name: 'Tip', evolution: 'auto', steps });
  await openOrders({ tip: true });
  claude.answer(repair('dismiss', [{ role: 'push button', name: 'Close' }], 'Tip of the day'));
  expect((await product.play(task, options)).status).toBe('failed');
  await proposal(task, 'approved');
  expect((await product.play(task, patient)).error).toBeNull();
  await openOrders();
  expect((await product.play(task, patient)).steps.map(({ status }) => status)).toEqual([
    'passed',
    'skipped',
    'passed',
  ]);
});

test('a moved menu item is reached by its new way, and a repair that fails is taken back', async () => {
  const steps = [
    ORDERS,
    { action: 'click', target: { role: 'menu', name: 'File' } },
    { action: 'click', target: { role: 'menu item', name: 'Archive' } },
  ];
  const task = await product.create({ name: 'Moved', evolution: 'auto', steps });
  const by = (menu: string) =>
    forced(
      repair('reroute', [
        { role: 'menu', name: menu },
        { role: 'menu item', name: 'Archive' },
      ]),
    );
  await openOrders({ menus: { File: ['Quit'], Tools: ['Archive'] } });
  claude.answer(by('Extras'), by('Tools'));
  await product.play(task, options);
  await proposal(task, 'approved');
  await product.play(task, options);
  await proposal(task, 'reverted');
  expect((await product.get('/tasks/Moved')).steps).toEqual(task.steps);

  await product.play(task, options);
  await proposal(task, 'approved');
  expect(claude.requests[1].text).toContain('turned down: ["The app changed."]');
  expect([(await product.play(task, patient)).error, pressed()]).toEqual([null, 'Archive\n']);
});
