// Finding a file that is out of sight in Thunar's list, among 200 and among 2,000.
import { join } from 'node:path';
import { sleep } from '../support/wait.ts';
import { sideBySide, timeRun, within } from './measure.ts';

export async function rows({ desktop, product }) {
  await desktop.useListView();
  async function among(count: number) {
    for (let i = 1; i <= count; i++) desktop.write(`Of${count}/file ${i}.txt`, '');
    await desktop.open('thunar', [join(desktop.home, `Of${count}`)], new RegExp(`^Of${count}\\b`));
    const steps = [
      {
        action: 'read',
        window: { title: `Of${count} ` },
        target: { role: 'table cell', name: '{{file}}' },
        as: 'name',
      },
    ];
    const task = await product.create({ name: `Among ${count}`, params: { file: {} }, steps });
    let round = 0;
    return async () => {
      await desktop.place(new RegExp(`^Of${count}\\b`));
      await sleep(500);
      return timeRun(product, task, {
        params: { file: `file ${Math.floor(count * (0.3 + ((++round * 0.37) % 0.7)))}.txt` },
      });
    };
  }
  const times = await sideBySide({ few: await among(200), many: await among(2000) });
  return [within('Finding a target among 2,000 rows', times.many, 'among 200', times.few, 3)];
}
