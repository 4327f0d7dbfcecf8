import { expect, test } from 'vitest';
import { claude, ORDERS, openOrders, product, setStage } from './stage.ts';
import { failing, forced, json } from './stand-in.ts';

setStage();

const SEND = { action: 'click', target: { role: 'push button', name: 'Send order' } };
const verdict = (verdict: string) => json({ verdict, reason: 'as the label says' });

test('a fast model looks again, and confirms the step and the criteria', async () => {
  await openOrders();
  claude.answer(forced(verdict('look_again')), verdict('pass'));
  const run = await product.play(
    await product.create({ name: 'Met', successCriteria: 'It says "Send order: done"', steps: [ORDERS, SEND] }),
  );
  expect([run.status, run.proof, run.steps[1].verified]).toEqual(['passed', 'claude', true]);
  expect(claude.requests.map(({ body }) => body.model)).toEqual(Array(3).fill('claude-haiku-5-5'));
});

test('criteria that are not met fail the run, unless it is not verified', async () => {
  const task = await product.create({
    name: 'Unmet',
    successCriteria: 'The label says "Delete order: done"',
    steps: [ORDERS],
  });
  claude.answer(verdict('fail'));
  expect((await product.play(task)).error.code).toBe('expectation_failed');
  claude.answer();
  expect((await product.play(task, { verify: false })).status).toBe('passed');
});

test('a failed check is never put to Claude, and a Claude that is down confirms nothing', async () => {
  claude.answer();
  const steps = [ORDERS, { action: 'expect', file: '~/missing' }];
  const failed = await product.play(await product.create({ name: 'Checked', successCriteria: 'Anything', steps }), {
    stepTimeoutMs: 500,
  });
  expect(failed.error.code).toBe('expectation_failed');
  claude.answer(failing(529));
  const run = await product.play(await product.get('/tasks/Unmet'));
  expect(run.proof).not.toBe('claude');
  expect(run.steps[0].log.join()).toContain('Not verified');
});

test('no screenshot leaves a run that may show a secret', async () => {
  claude.answer();
  const steps = [ORDERS, { action: 'expect', text: '{{token}}', absent: true }];
  const task = await product.create({
    name: 'Secret',
    successCriteria: 'Anything',
    params: { token: { secret: true } },
    steps,
  });
  const run = await product.play(task, { params: { token: 'hunter2' } });
  expect([run.status, claude.requests]).toEqual(['passed', []]);
});
