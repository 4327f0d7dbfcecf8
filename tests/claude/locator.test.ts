import { beforeAll, expect, test } from 'vitest';
import { claude, desktop, ORDERS, openOrders, person, pressed, product, setStage } from './stage.ts';
import { forced, LIVE, tool } from './stand-in.ts';

setStage();

const options = { locators: ['claude'], verify: false };
const clicking = (name: string) =>
  product.create({ name, steps: [ORDERS, { action: 'click', target: { role: 'push button', name } }] });

async function pointingAt(widget) {
  const [{ x, y, width, height }, window] = [
    await person.see(widget),
    await desktop.boxOf((await desktop.window(/^Orders/)).id),
  ];
  return ({ images }) => {
    const scale = images.at(-1).width / window.width;
    return tool('left_click', {
      coordinate: [(x + width / 2 - window.x) * scale, (y + height / 2 - window.y) * scale].map(Math.round),
    });
  };
}

beforeAll(() => openOrders());

test('points in a scaled screenshot, and the step loop clicks once', async () => {
  const task = await clicking('Printer icon');
  claude.answer(tool('screenshot'), await pointingAt({ role: 'push button', name: /^(?!Send|Delete)/ }));
  const run = await product.play(task, options);
  expect([run.error, run.steps[1].locator, pressed()]).toEqual([null, 'claude', 'Printer\n']);
  expect(claude.requests[0].images[0].width).toBeLessThan(1569);
  expect(run.costUsd).toBeGreaterThan(0);
  expect(run.usage.calls).toBe(claude.requests.length);

  const capped = await product.play(task, { ...options, maxCostUsd: 0.001 });
  expect([capped.error.code, capped.usage, pressed()]).toEqual(['spending_cap', null, 'Printer\n']);
});

test('may say that it is not there, and is not asked again while nothing changes', async () => {
  await openOrders();
  claude.answer(tool('not_there', { reason: 'no such icon' }));
  const run = await product.play(await clicking('Trash icon'), { ...options, stepTimeoutMs: LIVE ? 30_000 : 2500 });
  expect([run.error.code, pressed()]).toEqual(['target_not_found', undefined]);
  expect(run.error.message).toContain('Claude');
  expect(claude.requests.length).toBeLessThan(4);
});

test('cannot overrule the words on the screen', async () => {
  const atLookAlike = await pointingAt({ name: 'Send order' });
  claude.answer((request) => forced(atLookAlike(request)));
  const run = await product.play(await clicking('Save order'), { ...options, stepTimeoutMs: 2500 });
  expect([run.error.code, pressed()]).toEqual(['target_not_found', undefined]);
  expect(run.error.message).toContain('Claude points at "Send order"');
});
