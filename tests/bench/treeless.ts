// One GTK form, recorded and replayed with its accessibility tree and without it.
import { fileURLToPath } from 'node:url';
import { sleep } from '../support/wait.ts';
import { sideBySide, timeRun, within } from './measure.ts';

const FORM = fileURLToPath(new URL('form.py', import.meta.url));
const VALUES = { Name: 'Test Person', Street: '12 Mill Lane', Town: 'Leeds' };
const NO_TREE = { NO_AT_BRIDGE: '1', GTK_MODULES: '' };

export async function treeless({ desktop, product, person }) {
  async function fresh(env: object) {
    await desktop.closeApps();
    desktop.launch('/usr/bin/python3', [FORM, desktop.write('orders.csv', '')], env);
    await desktop.place(/^Order form/, [100, 80, 500, 340]);
    await person.moveTo({ x: 10, y: 10 });
    await sleep(500);
  }
  await fresh({});
  const fields = [];
  for (const name of Object.keys(VALUES)) fields.push(await person.see({ role: 'text', near: { name } }));
  const [gift, order] = [await person.see({ name: 'Gift' }), await person.see({ name: 'Order' })];

  async function contender(env: object) {
    await fresh(env);
    const task = await product.learn(async () => {
      for (const [i, value] of Object.values(VALUES).entries()) {
        await person.click(fields[i]);
        await person.type(value);
      }
      await person.click({ ...gift, width: gift.height });
      await person.click(order);
    });
    return async () => {
      await fresh(env);
      const ms = await timeRun(product, task);
      if (desktop.read('orders.csv') !== `${Object.values(VALUES)},True\n`) throw new Error('The order was not saved');
      return ms;
    };
  }
  const times = await sideBySide({ pixels: await contender(NO_TREE), tree: await contender({}) });
  return [within('A form in an app with no tree', times.pixels, 'with its tree', times.tree, 2)];
}
