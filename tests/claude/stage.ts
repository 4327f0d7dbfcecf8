// The built product on a real desktop, with a stand-in for the Claude API and a small app to work in.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { startTestDesktop, type TestDesktop } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { type Product, startProduct } from '../support/product.ts';
import { type StandIn, startStandIn } from './stand-in.ts';

export let desktop: TestDesktop;
export let product: Product;
export let claude: StandIn;
export let person: ReturnType<typeof createPerson>;

/** Starts all of these for the tests of one file. */
export function setStage() {
  beforeAll(async () => {
    [desktop, claude] = await Promise.all([startTestDesktop({ width: 1920, height: 1080 }), startStandIn()]);
    product = await startProduct(desktop, claude.env);
    person = createPerson(desktop);
  });

  afterEach(() => expect(claude.rejections.splice(0)).toEqual([]));

  afterAll(async () => {
    await product?.stop();
    await desktop?.stop();
    claude?.close();
  });
}

export async function openOrders(changes = {}) {
  await desktop.closeApps();
  rmSync(join(desktop.home, 'pressed.txt'), { force: true });
  const look = { button: 'Send order', menus: { File: ['Archive'], Tools: ['Options'] }, ...changes };
  desktop.write('orders.json', JSON.stringify(look));
  desktop.launch('/usr/bin/python3', [fileURLToPath(new URL('orders.py', import.meta.url))]);
  await person.see({ name: look.tip ? 'Close' : look.button });
}

export const ORDERS = { action: 'window', title: 'Orders' };
export const pressed = () => desktop.read('pressed.txt');
